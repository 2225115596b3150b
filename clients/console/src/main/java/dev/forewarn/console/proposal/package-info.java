/** The pages for checking and proposing a version, and for publishing or withdrawing a proposal. */
@NullMarked
package dev.forewarn.console.proposal;

import org.jspecify.annotations.NullMarked;
