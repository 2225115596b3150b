/** The guard of a Kafka topic, which sorts its records by a contract and reports their counts. */
@NullMarked
package dev.forewarn.cli.guard;

import org.jspecify.annotations.NullMarked;
