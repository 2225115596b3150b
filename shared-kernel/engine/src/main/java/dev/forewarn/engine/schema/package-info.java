/** The way in to the wire comparison: parses a schema of any wire format, and compares two of them. */
@NullMarked
package dev.forewarn.engine.schema;

import org.jspecify.annotations.NullMarked;
