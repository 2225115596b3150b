/** The pages of deprecations, from announcement to retirement. */
@NullMarked
package dev.forewarn.console.deprecation;

import org.jspecify.annotations.NullMarked;
