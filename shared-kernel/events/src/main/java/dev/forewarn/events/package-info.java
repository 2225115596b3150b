/** The events that the services publish to each other, and the values that they carry. */
@NullMarked
package dev.forewarn.events;

import org.jspecify.annotations.NullMarked;
