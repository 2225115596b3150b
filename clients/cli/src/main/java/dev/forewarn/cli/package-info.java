/** The {@code forewarn} command, and the list of its subcommands. */
@NullMarked
package dev.forewarn.cli;

import org.jspecify.annotations.NullMarked;
