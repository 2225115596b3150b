/** The command that compares a contract with a database, and the reading of a database's catalog. */
@NullMarked
package dev.forewarn.cli.drift;

import org.jspecify.annotations.NullMarked;
