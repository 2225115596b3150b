/** The subjects of the Schema Registry API: their schemas and versions, and the contracts that they are bound to. */
@NullMarked
package dev.forewarn.registry.subject;

import org.jspecify.annotations.NullMarked;
