/** Identifiers. Each is one JSON string. */
@NullMarked
package dev.forewarn.events.id;

import org.jspecify.annotations.NullMarked;
