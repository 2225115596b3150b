/** A backend for mongo-java-server that answers from the heap and writes through to SQLite. */
@NullMarked
package dev.forewarn.embedded.mongo;

import org.jspecify.annotations.NullMarked;
