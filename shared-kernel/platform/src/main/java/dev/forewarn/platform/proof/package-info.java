/** Checks of a log's hash chain, by its own service or on behalf of another. */
@NullMarked
package dev.forewarn.platform.proof;

import org.jspecify.annotations.NullMarked;
