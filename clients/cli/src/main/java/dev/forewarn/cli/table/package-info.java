/** Reads tables as databases and spreadsheets save them: their encodings, delimiters, titles and spellings of dates. */
@NullMarked
package dev.forewarn.cli.table;

import org.jspecify.annotations.NullMarked;
