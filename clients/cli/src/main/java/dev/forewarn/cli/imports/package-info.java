/** Brings in what a company has elsewhere. */
@NullMarked
package dev.forewarn.cli.imports;

import org.jspecify.annotations.NullMarked;
