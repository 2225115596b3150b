/** A consumer's declaration of the majors and fields that it uses. */
@NullMarked
package dev.forewarn.registry.subscription;

import org.jspecify.annotations.NullMarked;
