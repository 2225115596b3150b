/** Compares a contract with the tables that a database really has. */
@NullMarked
package dev.forewarn.engine.drift;

import org.jspecify.annotations.NullMarked;
