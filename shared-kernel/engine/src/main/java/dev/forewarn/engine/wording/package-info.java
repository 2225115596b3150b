/** Helpers for wording messages: excerpts and spelling suggestions. */
@NullMarked
package dev.forewarn.engine.wording;

import org.jspecify.annotations.NullMarked;
