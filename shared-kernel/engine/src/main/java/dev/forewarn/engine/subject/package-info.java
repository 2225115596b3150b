/** Schemas as a registry's clients send them, and how one stands to a contract. */
@NullMarked
package dev.forewarn.engine.subject;

import org.jspecify.annotations.NullMarked;
