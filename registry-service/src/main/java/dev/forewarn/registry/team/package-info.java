/** Teams and the keys that they hold. */
@NullMarked
package dev.forewarn.registry.team;

import org.jspecify.annotations.NullMarked;
