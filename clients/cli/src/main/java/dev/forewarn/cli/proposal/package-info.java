/** The producer's side: from a dry run, through a proposal, to a published version. */
@NullMarked
package dev.forewarn.cli.proposal;

import org.jspecify.annotations.NullMarked;
