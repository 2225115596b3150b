/** Teams claim readers by name or pattern, and admins ignore them. */
@NullMarked
package dev.forewarn.migration.claim;

import org.jspecify.annotations.NullMarked;
