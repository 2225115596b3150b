/** A service's hash-chained log in MongoDB, and Axon's event store on top of it. */
@NullMarked
package dev.forewarn.platform.log;

import org.jspecify.annotations.NullMarked;
