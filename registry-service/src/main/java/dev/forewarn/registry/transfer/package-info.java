/** An admin's transfer of one contract, or of all that a team has. */
@NullMarked
package dev.forewarn.registry.transfer;

import org.jspecify.annotations.NullMarked;
