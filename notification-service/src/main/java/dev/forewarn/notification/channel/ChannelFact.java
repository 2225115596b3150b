package dev.forewarn.notification.channel;

import dev.forewarn.events.id.TeamId;
import org.jspecify.annotations.Nullable;

/** The stored events of a team's channels. No credential is in them. */
public sealed interface ChannelFact {

    record ChannelAdded(TeamId team, Channel channel) implements ChannelFact {}

    record ChannelChanged(TeamId team, Channel channel, boolean credentialReplaced) implements ChannelFact {}

    record ChannelRemoved(TeamId team, Channel channel) implements ChannelFact {}

    record ChannelSettingsChanged(
            TeamId team, boolean watchProposals, @Nullable String runbook) implements ChannelFact {}
}
