package dev.forewarn.notification.channel;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.notification.carrier.ChannelType;
import dev.forewarn.notification.notice.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel as the API shows it. */
record ChannelAnswer(
        String id,
        TeamId team,
        ChannelType type,
        String name,
        String destination,
        List<NoticeKind> kinds,
        Severity minSeverity,
        boolean enabled,
        @Nullable String disabledBecause) {

    static ChannelAnswer of(TeamId team, Channel channel) {
        return new ChannelAnswer(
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
