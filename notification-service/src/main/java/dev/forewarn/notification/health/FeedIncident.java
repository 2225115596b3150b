package dev.forewarn.notification.health;

import dev.forewarn.events.IncidentKind;
import dev.forewarn.events.id.IncidentId;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An incident as its feed knows it. It is kept with the feed until the log has all of it, so no crash can lose a page.
 *
 * @param recorded whether the log has it as it is here
 */
record FeedIncident(
        IncidentId id,
        IncidentKind kind,
        Symptom symptom,
        @Nullable End end,
        boolean recorded) {

    /** @param how follows the feed's name in a sentence */
    record End(Instant at, String how) {}

    boolean open() {
        return end == null;
    }

    /** It is news only if it touches other fields. */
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
