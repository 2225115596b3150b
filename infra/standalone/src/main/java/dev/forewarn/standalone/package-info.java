/** All services in one process, on one port. */
@NullMarked
package dev.forewarn.standalone;

import org.jspecify.annotations.NullMarked;
