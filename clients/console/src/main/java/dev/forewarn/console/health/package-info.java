/** How each contract's data keeps its promises. */
@NullMarked
package dev.forewarn.console.health;

import org.jspecify.annotations.NullMarked;
