/** What the registry does with the migration service's events about readers and timelines. */
@NullMarked
package dev.forewarn.registry.retirement;

import org.jspecify.annotations.NullMarked;
