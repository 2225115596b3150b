/** Checks data against a contract: the constraints of its schema, and its quality rules. */
@NullMarked
package dev.forewarn.engine.quality;

import org.jspecify.annotations.NullMarked;
