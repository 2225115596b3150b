package dev.forewarn.notification.channel;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.notification.notice.NoticeSeverity;
import dev.forewarn.notification.sender.ChannelType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A destination for a team's notices: a mailbox, Slack, PagerDuty or a webhook.
 *
 * @param destination the part of its target that is safe to show: a mail address or a host
 */
public record Channel(
        String id,
        ChannelType type,
        String name,
        String destination,
        List<NoticeKind> kinds,
        NoticeSeverity minSeverity,
        @Nullable String disabledBecause) {

    public boolean enabled() {
        return disabledBecause == null;
    }

    public boolean takes(NoticeKind kind, NoticeSeverity severity) {
        return enabled() && kinds.contains(kind) && severity.compareTo(minSeverity) >= 0;
    }

    Channel disabled(String because) {
        return new Channel(id, type, name, destination, kinds, minSeverity, because);
    }
}
