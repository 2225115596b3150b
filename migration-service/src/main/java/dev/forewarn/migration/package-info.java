/** The migration service: who reads what, and the timelines that end majors and fields. */
@NullMarked
package dev.forewarn.migration;

import org.jspecify.annotations.NullMarked;
