package dev.forewarn.notification.health;

import dev.forewarn.events.IncidentKind;
import dev.forewarn.events.id.IncidentId;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An incident as its feed's state holds it. It stays there until the log has all of it, so no crash loses a page.
 *
 * @param recorded whether the log is up to date with it
 */
record FeedIncident(
        IncidentId id,
        IncidentKind kind,
        Symptom symptom,
        @Nullable End end,
        boolean recorded) {

    /** @param how the words that follow the feed's name in the resolution, such as "is fresh again" */
    record End(Instant at, String how) {}

    boolean open() {
        return end == null;
    }

    /** Takes a newer symptom. The incident must be recorded again only if that touches other fields. */
    FeedIncident showing(Symptom latest) {
        return Objects.equals(symptom.fields(), latest.fields())
                ? this
                : new FeedIncident(id, kind, new Symptom(symptom.since(), latest.text(), latest.fields()), null, false);
    }

    FeedIncident ended(Instant at, String how) {
        return new FeedIncident(id, kind, symptom, new End(at, how), false);
    }

    FeedIncident inTheLog() {
        return new FeedIncident(id, kind, symptom, end, true);
    }
}
