package dev.forewarn.migration.readership;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.migration.readership.ReadershipFact.RetiredDataRead;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;

/** Raises an alert for a read of something retired: once a day for each consumer, however often it reads. */
final class RetiredReads {
    private static final Duration BETWEEN_ALERTS = Duration.ofDays(1);

    private final HashMap<String, Instant> lastAlerts = new HashMap<>();

    List<RetiredDataRead> alertsFor(ReadEvidence evidence, TeamId owner) {
        return evidence.majors().retirementsIn(evidence.major().major()).stream()
                .filter(retirement -> evidence.readAfter(retirement.target(), retirement.at()))
                .map(retirement -> new RetiredDataRead(
                        retirement.target(), evidence.consumer(), owner, evidence.lastReadOf(retirement.target())))
                .filter(read -> !read.readAt()
                        .isBefore(lastAlerts
                                .getOrDefault(keyOf(read), Instant.EPOCH)
                                .plus(BETWEEN_ALERTS)))
                .toList();
    }

    void note(RetiredDataRead alert) {
        lastAlerts.put(keyOf(alert), alert.readAt());
    }

    private static String keyOf(RetiredDataRead read) {
        return read.target().key() + "\n" + read.consumer();
    }
}
