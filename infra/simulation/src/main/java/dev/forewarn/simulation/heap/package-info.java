/** As much of MongoDB's driver as the services use, on maps. A call costs microseconds, and uses no thread or socket. */
@NullMarked
package dev.forewarn.simulation.heap;

import org.jspecify.annotations.NullMarked;
