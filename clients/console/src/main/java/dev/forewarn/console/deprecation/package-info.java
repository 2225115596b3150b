/** The timelines that end majors and fields. */
@NullMarked
package dev.forewarn.console.deprecation;

import org.jspecify.annotations.NullMarked;
