package dev.forewarn.events;

import dev.forewarn.events.id.TeamId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Published by the notification service about where a team's notices go. No credential is in them. */
public sealed interface ChannelEvent extends PublishedEvent {

    /** @param destination a mail address or a host */
    record Channel(
            String id,
            String type,
            String name,
            String destination,
            List<NoticeKind> kinds,
            String minSeverity,
            @Nullable String disabledBecause) {}

    record ChannelAdded(TeamId team, Channel channel) implements ChannelEvent {
        @Override
        public String summary() {
            return "%s added the channel '%s' (%s)".formatted(team, channel.name(), channel.destination());
        }
    }

    record ChannelChanged(TeamId team, Channel channel, boolean credentialReplaced) implements ChannelEvent {
        @Override
        public String summary() {
            return "The channel '%s' of %s was changed%s%s"
                    .formatted(
                            channel.name(),
                            team,
                            credentialReplaced ? ", with a new credential" : "",
                            channel.disabledBecause() == null ? "" : ", and is disabled");
        }
    }

    record ChannelRemoved(TeamId team, Channel channel) implements ChannelEvent {
        @Override
        public String summary() {
            return "%s removed the channel '%s' (%s)".formatted(team, channel.name(), channel.destination());
        }
    }

    record ChannelSettingsChanged(
            TeamId team, boolean watchProposals, @Nullable String runbook) implements ChannelEvent {
        @Override
        public String summary() {
            return "%s %s every proposal, and has %s"
                    .formatted(
                            team,
                            watchProposals ? "watches" : "does not watch",
                            runbook == null ? "no runbook" : "its runbook at " + runbook);
        }
    }
}
