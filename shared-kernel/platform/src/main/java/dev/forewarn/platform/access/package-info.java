/** Who is calling, and what they may do. */
@NullMarked
package dev.forewarn.platform.access;

import org.jspecify.annotations.NullMarked;
