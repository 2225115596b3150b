/** Reads contract files of every format into the contract model, within size limits, and reports every problem. */
@NullMarked
package dev.forewarn.engine.read;

import org.jspecify.annotations.NullMarked;
