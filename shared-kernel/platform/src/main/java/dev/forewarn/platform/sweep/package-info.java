/** Time is state: a sweep looks for what has come due, and decides about it. */
@NullMarked
package dev.forewarn.platform.sweep;

import org.jspecify.annotations.NullMarked;
