/** Protobuf files: turning their text into descriptors, and comparing those by number and wire type. */
@NullMarked
package dev.forewarn.engine.wire.protobuf;

import org.jspecify.annotations.NullMarked;
