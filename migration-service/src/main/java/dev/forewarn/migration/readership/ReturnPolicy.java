package dev.forewarn.migration.readership;

import dev.forewarn.events.id.TeamId;
import java.util.List;

/** R4: a read after a consumer said that it had left puts it back, voids its {@code READY}, and alerts both teams. */
final class ReturnPolicy {
    private ReturnPolicy() {}

    /** One event for the major, and for each field, that the consumer said it had left and has read since. */
    static List<ReadershipFact.ConsumerReturned> returnsIn(ReadEvidence reads, TeamId owner) {
        return reads.departures().within(reads.consumer(), reads.major().major()).stream()
                .filter(departure -> departure.promised()
                        && reads.majors().retirement(departure.target()).isEmpty())
                .filter(departure -> reads.readAfter(departure.target(), departure.at()))
                .map(departure -> new ReadershipFact.ConsumerReturned(
                        departure.target(), reads.consumer(), owner, reads.lastReadOf(departure.target())))
                .toList();
    }
}
