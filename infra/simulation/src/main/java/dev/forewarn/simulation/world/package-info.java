/** The three services on one thread, with simulated time, messages and crashes. It knows nothing of the lifecycle. */
@NullMarked
package dev.forewarn.simulation.world;

import org.jspecify.annotations.NullMarked;
