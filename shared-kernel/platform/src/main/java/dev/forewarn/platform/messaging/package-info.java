/** How services hear each other: a relay from each log to Kafka, an inbox, and signals that tell how far behind it is. */
@NullMarked
package dev.forewarn.platform.messaging;

import org.jspecify.annotations.NullMarked;
