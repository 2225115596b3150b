/** Measures speed as ratios within one run, so that the figures carry over to other machines. */
@NullMarked
package dev.forewarn.benchmarks;

import org.jspecify.annotations.NullMarked;
