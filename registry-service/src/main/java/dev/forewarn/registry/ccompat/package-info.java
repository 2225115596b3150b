/** Confluent's Schema Registry API, under {@code /ccompat}: its routes, its JSON and its errors. */
@NullMarked
package dev.forewarn.registry.ccompat;

import org.jspecify.annotations.NullMarked;
