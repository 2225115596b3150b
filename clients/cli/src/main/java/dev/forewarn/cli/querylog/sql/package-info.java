/** Finds the tables and columns that SQL reads. */
@NullMarked
package dev.forewarn.cli.querylog.sql;

import org.jspecify.annotations.NullMarked;
