package dev.forewarn.platform.messaging;

import dev.forewarn.events.ServiceName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A control message between services about their logs. It is no event, and is not stored.
 *
 * @param to null for all services
 * @param number for {@code MARK}, the sender's last event; for {@code RESEND}, the first event that it wants
 * @param sentAt in real time, never the injected clock's
 * @param id ties a {@code REPORT} to its {@code ASK}
 */
record Signal(
        Kind kind,
        ServiceName from,
        @Nullable ServiceName to,
        long number,
        Instant sentAt,
        @Nullable String id,
        @Nullable ReportRequest request,
        @Nullable LogReport report) {
    enum Kind {
        /** A watermark: "At this time, my log ended here." */
        MARK,
        /** "Send me a report once you have handled the logs up to here." */
        ASK,
        REPORT,
        /** "Send your log again from here." */
        RESEND,
        /** To the sender's own inbox: "Go on with your backlog." */
        WAKE
    }

    static Signal of(Kind kind, ServiceName from, @Nullable ServiceName to, long number, Instant sentAt) {
        return new Signal(kind, from, to, number, sentAt, null, null, null);
    }
}
