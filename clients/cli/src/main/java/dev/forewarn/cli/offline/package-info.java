/** The commands that work on files, with no server. */
@NullMarked
package dev.forewarn.cli.offline;

import org.jspecify.annotations.NullMarked;
