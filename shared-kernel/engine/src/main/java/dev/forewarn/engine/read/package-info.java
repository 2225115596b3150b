/** Reads contract files of every format into the one model: forgiving, never silent, and within limits. */
@NullMarked
package dev.forewarn.engine.read;

import org.jspecify.annotations.NullMarked;
