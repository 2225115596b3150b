/** MongoDB and Kafka inside the JVM, on loopback, keeping their data in one folder. */
@NullMarked
package dev.forewarn.embedded;

import org.jspecify.annotations.NullMarked;
