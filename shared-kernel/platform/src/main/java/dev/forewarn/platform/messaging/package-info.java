/** Messaging between the services: a relay from each log to Kafka, an inbox, and the signals that measure lag. */
@NullMarked
package dev.forewarn.platform.messaging;

import org.jspecify.annotations.NullMarked;
