/** What every page stands on: the visit, its guards, forms, links and wording. */
@NullMarked
package dev.forewarn.console.frame;

import org.jspecify.annotations.NullMarked;
