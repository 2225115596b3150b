/** Avro schemas: reading them, and finding a record that one writes and another cannot read. */
@NullMarked
package dev.forewarn.engine.wire.avro;

import org.jspecify.annotations.NullMarked;
