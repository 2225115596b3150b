/** How a service decides: it loads aggregates, applies events, and stores them as one commit. */
@NullMarked
package dev.forewarn.platform.decision;

import org.jspecify.annotations.NullMarked;
