/** The pages that show whether each contract's data meets its service levels. */
@NullMarked
package dev.forewarn.console.health;

import org.jspecify.annotations.NullMarked;
