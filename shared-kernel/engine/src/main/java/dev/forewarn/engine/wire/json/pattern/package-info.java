/** Regular expressions as languages, which can be intersected, negated and searched within a budget. */
@NullMarked
package dev.forewarn.engine.wire.json.pattern;

import org.jspecify.annotations.NullMarked;
