/** Checking and proposing a version, and following a proposal to its end. */
@NullMarked
package dev.forewarn.console.proposal;

import org.jspecify.annotations.NullMarked;
