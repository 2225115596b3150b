package dev.forewarn.platform.messaging;

import dev.forewarn.events.Source;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What services say to each other about their logs, beside the events.
 *
 * @param to none where it is for all
 * @param number the sender's last event; for {@code RESEND}, the first event that it wants
 * @param sentAt in real time, never the injected clock's
 * @param answering when the {@code ASK} that a mark answers was sent
 */
record Signal(
        Kind kind,
        Source from,
        @Nullable Source to,
        long number,
        Instant sentAt,
        @Nullable Instant answering) {
    enum Kind {
        /** "At this time, my log ended here." */
        MARK,
        /** "Send me a mark once you have handled my log up to here." */
        ASK,
        /** "Send your log again from here." */
        RESEND
    }
}
