/** A service's health, its metrics, and the routes that rebuild its views. */
@NullMarked
package dev.forewarn.platform.operation;

import org.jspecify.annotations.NullMarked;
