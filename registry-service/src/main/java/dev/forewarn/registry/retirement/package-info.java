/** What the registry does with the migration service's news of readers and timelines. */
@NullMarked
package dev.forewarn.registry.retirement;

import org.jspecify.annotations.NullMarked;
