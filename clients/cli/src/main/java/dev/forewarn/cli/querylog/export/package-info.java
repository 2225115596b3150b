/** Streams the queries out of a CSV or JSON export, however it was saved. */
@NullMarked
package dev.forewarn.cli.querylog.export;

import org.jspecify.annotations.NullMarked;
