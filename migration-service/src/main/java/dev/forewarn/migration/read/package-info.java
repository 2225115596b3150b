/** Takes in reads from every source, and turns them into readers. */
@NullMarked
package dev.forewarn.migration.read;

import org.jspecify.annotations.NullMarked;
