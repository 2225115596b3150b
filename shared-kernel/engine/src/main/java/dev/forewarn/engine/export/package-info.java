/** Writes a contract as ODCS or JSON Schema, and drafts one from a bare schema. */
@NullMarked
package dev.forewarn.engine.export;

import org.jspecify.annotations.NullMarked;
