package dev.forewarn.events;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reader that has stopped reading but may come back. It blocks no gate, but each gate lists it.
 *
 * @param team null for a reader that no team has claimed
 * @param fields null if it used all fields
 */
public record DormantReader(
        @Nullable TeamId team,
        String consumer,
        int major,
        @Nullable List<String> fields,
        Instant lastSeen) {
    public ConsumerId id() {
        return new ConsumerId(team, consumer);
    }
}
