/** Gathers a contract and the files that it names from disk. */
@NullMarked
package dev.forewarn.cli.bundle;

import org.jspecify.annotations.NullMarked;
