/** JSON Schema as sets of documents, and the search for a document in one set and outside another. */
@NullMarked
package dev.forewarn.engine.wire.json;

import org.jspecify.annotations.NullMarked;
