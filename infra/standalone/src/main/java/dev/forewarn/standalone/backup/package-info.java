/** Copies all three services' data at one moment into a file, and such a file into an empty site. */
@NullMarked
package dev.forewarn.standalone.backup;

import org.jspecify.annotations.NullMarked;
