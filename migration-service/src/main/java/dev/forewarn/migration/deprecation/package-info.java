/** The timeline that ends a major or a field, and the gate before retirement. */
@NullMarked
package dev.forewarn.migration.deprecation;

import org.jspecify.annotations.NullMarked;
