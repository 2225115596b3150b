/** Schemas as the clients of the Schema Registry API send them, and how they relate to contracts. */
@NullMarked
package dev.forewarn.engine.subject;

import org.jspecify.annotations.NullMarked;
