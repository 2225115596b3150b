package dev.forewarn.events;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reader that has lapsed, and may yet come back. It holds up no gate, and is listed at each.
 *
 * @param team none for a reader that no team has claimed
 * @param fields none where it used all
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
