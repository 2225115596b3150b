/** The story that the demo plays, through the public API alone. */
@NullMarked
package dev.forewarn.standalone.demo;

import org.jspecify.annotations.NullMarked;
