/** Turns a warehouse's query log into reads, and reports them without the queries' text. */
@NullMarked
package dev.forewarn.cli.querylog;

import org.jspecify.annotations.NullMarked;
