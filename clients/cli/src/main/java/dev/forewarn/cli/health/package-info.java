/** The commands that report on a contract's data, and show how it is doing. */
@NullMarked
package dev.forewarn.cli.health;

import org.jspecify.annotations.NullMarked;
