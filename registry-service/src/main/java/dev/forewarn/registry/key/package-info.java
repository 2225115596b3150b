/** API keys: how they are made, and what one stands for. */
@NullMarked
package dev.forewarn.registry.key;

import org.jspecify.annotations.NullMarked;
