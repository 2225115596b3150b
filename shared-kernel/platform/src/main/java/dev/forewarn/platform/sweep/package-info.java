/** Periodic jobs. A deadline is stored as an instant, and a sweep acts on those that have come due. */
@NullMarked
package dev.forewarn.platform.sweep;

import org.jspecify.annotations.NullMarked;
