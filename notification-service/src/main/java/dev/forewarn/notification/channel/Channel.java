package dev.forewarn.notification.channel;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.notification.carrier.ChannelType;
import dev.forewarn.notification.notice.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Somewhere that a team's notices are sent.
 *
 * @param destination the part of its target that is safe to show: a mail address or a host
 */
public record Channel(
        String id,
        ChannelType type,
        String name,
        String destination,
        List<NoticeKind> kinds,
        Severity minSeverity,
        @Nullable String disabledBecause) {

    public boolean enabled() {
        return disabledBecause == null;
    }

    public boolean takes(NoticeKind kind, Severity severity) {
        return enabled() && kinds.contains(kind) && severity.compareTo(minSeverity) >= 0;
    }

    Channel disabled(String because) {
        return new Channel(id, type, name, destination, kinds, minSeverity, because);
    }
}
