/** YAML and JSON as one tree that knows where each value stands, read within limits and written back. */
@NullMarked
package dev.forewarn.engine.document;

import org.jspecify.annotations.NullMarked;
