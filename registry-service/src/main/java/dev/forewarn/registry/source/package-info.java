/** Contract files: how they are taken from a request, kept byte for byte, and read into the model. */
@NullMarked
package dev.forewarn.registry.source;

import org.jspecify.annotations.NullMarked;
