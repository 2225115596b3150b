package dev.forewarn.notification.channel;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.notice.NoticeSeverity;
import dev.forewarn.notification.sender.ChannelType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel as the API shows it. */
record ChannelResponse(
        String id,
        TeamId team,
        ChannelType type,
        String name,
        String destination,
        List<NoticeKind> kinds,
        NoticeSeverity minSeverity,
        boolean enabled,
        @Nullable String disabledBecause) {

    static ChannelResponse of(TeamId team, Channel channel) {
        return new ChannelResponse(
                channel.id(),
                team,
                channel.type(),
                channel.name(),
                channel.destination(),
                channel.kinds(),
                channel.minSeverity(),
                channel.enabled(),
                channel.disabledBecause());
    }
}
