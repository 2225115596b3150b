/** Reads and writes YAML and JSON as one kind of tree, whose nodes know their position in the file. */
@NullMarked
package dev.forewarn.engine.document;

import org.jspecify.annotations.NullMarked;
