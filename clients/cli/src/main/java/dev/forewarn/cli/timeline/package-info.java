/** The end of a major or a field: who still reads it, its deprecation and its retirement. */
@NullMarked
package dev.forewarn.cli.timeline;

import org.jspecify.annotations.NullMarked;
