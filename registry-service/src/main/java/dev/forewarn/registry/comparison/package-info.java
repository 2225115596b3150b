/** Lints and comparisons of files that the registry does not keep. */
@NullMarked
package dev.forewarn.registry.comparison;

import org.jspecify.annotations.NullMarked;
