/** The benchmark of a large catalogue, on separate services and a real mongod. It is run by hand. */
@NullMarked
package dev.forewarn.standalone.scale;

import org.jspecify.annotations.NullMarked;
