package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import dev.forewarn.platform.log.Correlation;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** Logs each event that a service publishes or handles. A line has names and ids, and none of a user's text. */
final class TrafficLog {
    /** Its name is outside {@code dev.forewarn}, so that its level can be set on its own. */
    private static final Logger LOG = LoggerFactory.getLogger("forewarn.events");

    private TrafficLog() {}

    static void published(Envelope message) {
        if (LOG.isInfoEnabled()) {
            try (Correlation.Scope ignored = Correlation.enter(message.correlationId())) {
                line(message).log("Published {} ({})", message.id(), message.type());
            }
        }
    }

    static void handled(Envelope message) {
        line(message).log("Handled {} ({})", message.id(), message.type());
    }

    private static LoggingEventBuilder line(Envelope message) {
        return LOG.atInfo()
                .addKeyValue("eventId", message.id())
                .addKeyValue("eventType", message.type())
                .addKeyValue("actor", message.actor())
                .addKeyValue("contract", Objects.toString(message.contract(), null));
    }
}
