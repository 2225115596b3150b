/** What the publication gate and the retirement gate share. */
@NullMarked
package dev.forewarn.lifecycle.gate;

import org.jspecify.annotations.NullMarked;
