/** The comparison of wire schemas: its verdicts, its step budget, and a sub-package for each format. */
@NullMarked
package dev.forewarn.engine.wire;

import org.jspecify.annotations.NullMarked;
