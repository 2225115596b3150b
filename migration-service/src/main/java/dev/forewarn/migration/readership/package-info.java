/** Who remains on each major of a contract, and on each of its fields. */
@NullMarked
package dev.forewarn.migration.readership;

import org.jspecify.annotations.NullMarked;
