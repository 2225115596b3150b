package dev.forewarn.registry.contract;

import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.lifecycle.gate.Timeline;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The deprecation of a major or a field, as the migration service announced it. */
public record AnnouncedDeprecation(
        DeprecationId deprecation,
        Timeline timeline,
        @Nullable String replacement) {
    public AnnouncedDeprecation until(Instant sunset) {
        return new AnnouncedDeprecation(deprecation, new Timeline(timeline.announcedAt(), sunset), replacement);
    }
}
