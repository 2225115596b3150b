package dev.forewarn.client;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The timelines that end majors and fields. */
public final class Deprecations {
    private final Transport transport;

    Deprecations(Transport transport) {
        this.transport = transport;
    }

    /**
     * @param field none for the whole major
     * @param sunset the earliest that is allowed, if left out
     * @param autoRetire whether it retires by itself from the sunset on; a field does unless told otherwise
     */
    public record Announcement(
            String contract,
            int major,
            @Nullable String field,
            @Nullable String replacement,
            @Nullable Instant sunset,
            @Nullable Boolean autoRetire,
            @Nullable String reason) {}

    /**
     * @param successor the version to move to
     * @param state {@code ANNOUNCED}, {@code RETIRING}, {@code RETIRED} or {@code CANCELLED}
     * @param moved the consumers that had notice, and no longer use the major or field
     */
    public record Deprecation(
            String id,
            String contract,
            int major,
            @Nullable String field,
            @Nullable String replacement,
            @Nullable String successor,
            String state,
            Instant announcedAt,
            Instant sunset,
            @Nullable Instant closedAt,
            boolean autoRetire,
            @Nullable String reason,
            List<Migrant> remaining,
            List<Migrant> moved,
            List<Reads.Dormant> dormant,
            List<Blocker> blockers,
            @Nullable Instant earliestRetirement,
            List<Reads.Source> sources) {}

    /** @param team none for a reader that no team has claimed */
    public record Migrant(
            @Nullable String team,
            String consumer,
            boolean declared,
            @Nullable Instant lastSeen,
            String notice,
            @Nullable String answer,
            @Nullable String comment,
            @Nullable Instant migrateBy,
            @Nullable Instant deadline,
            boolean reached,
            boolean latecomer) {}

    public record Progress(
            String id,
            Instant sunset,
            List<DayRemaining> remainingByDay,
            List<Promise> promised,
            List<DayReads> reads) {}

    public record DayRemaining(LocalDate day, int remaining) {}

    public record Promise(
            @Nullable String team, String consumer, Instant migrateBy, boolean overdue, boolean afterSunset) {}

    public record DayReads(LocalDate day, int major, long reads) {}

    public Deprecation announce(Announcement announcement) {
        return transport.post(Route.to("deprecations"), announcement, Deprecation.class);
    }

    public Deprecation get(String id) {
        return transport.get(Route.to("deprecations", id), Deprecation.class);
    }

    public Stream<Deprecation> list(@Nullable String contract, @Nullable String state) {
        return transport.list(
                Route.to("deprecations").with("contract", contract).with("state", state), Deprecation.class);
    }

    public Progress progress(String id) {
        return transport.get(Route.to("deprecations", id, "progress"), Progress.class);
    }

    public Deprecation retire(String id, Passage passage) {
        return act(id, "retire", passage);
    }

    public Deprecation postpone(String id, Instant sunset, @Nullable String reason) {
        return act(id, "postpone", Transport.fields("sunset", sunset, "reason", reason));
    }

    public Deprecation cancel(String id, @Nullable String reason) {
        return act(id, "cancel", Transport.fields("reason", reason));
    }

    public Deprecation reinstate(String id, String reason) {
        return act(id, "reinstate", Transport.fields("reason", reason));
    }

    private Deprecation act(String id, String action, Object body) {
        return transport.post(Route.to("deprecations", id, action), body, Deprecation.class);
    }
}
