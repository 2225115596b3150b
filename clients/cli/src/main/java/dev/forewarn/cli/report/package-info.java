/** What a command found about each contract, and the five forms in which that is printed. */
@NullMarked
package dev.forewarn.cli.report;

import org.jspecify.annotations.NullMarked;
