/** A proposal: how a candidate is reviewed, who gets notice, and the gate before publication. */
@NullMarked
package dev.forewarn.registry.proposal;

import org.jspecify.annotations.NullMarked;
