package dev.forewarn.lifecycle.notice;

import dev.forewarn.lifecycle.Instants;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** N2: a consumer's clock starts when its notice is in its inbox, so an outage can delay a change and never shortens a notice. */
public final class NoticeClockPolicy {
    private NoticeClockPolicy() {}

    /** @param notBefore a sunset, an extension or an earlier deadline, which the notice must not end before */
    public static Instant deadline(Instant servedAt, Duration period, @Nullable Instant notBefore) {
        return Instants.later(notBefore, servedAt.plus(period));
    }
}
