/** Who is asking, and what they may do. */
@NullMarked
package dev.forewarn.lifecycle.access;

import org.jspecify.annotations.NullMarked;
