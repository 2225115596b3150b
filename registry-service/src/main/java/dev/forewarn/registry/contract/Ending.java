package dev.forewarn.registry.contract;

import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.platform.consumer.Timeline;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The deprecation of a major or a field, as the migration service announced it. */
public record Ending(
        DeprecationId deprecation,
        Timeline timeline,
        @Nullable String replacement) {
    public Ending until(Instant sunset) {
        return new Ending(deprecation, new Timeline(timeline.announcedAt(), sunset), replacement);
    }
}
