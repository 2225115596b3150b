/** The command that checks a data file against a contract, and the reading of such files. */
@NullMarked
package dev.forewarn.cli.data;

import org.jspecify.annotations.NullMarked;
