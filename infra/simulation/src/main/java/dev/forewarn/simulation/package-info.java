/** Seeded histories of one contract: random users, time jumps and faults, judged by an oracle. */
@NullMarked
package dev.forewarn.simulation;

import org.jspecify.annotations.NullMarked;
