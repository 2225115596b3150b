/** A typed client of the HTTP API. States and kinds are strings, so that a later server can add to them. */
@NullMarked
package dev.forewarn.client;

import org.jspecify.annotations.NullMarked;
