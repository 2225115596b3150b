package dev.forewarn.notification.channel;

import org.jspecify.annotations.Nullable;

/**
 * @param watchProposals whether the team is told of every proposal, also of those that it cannot answer
 * @param runbook a link that goes with messages about the team's contracts
 */
public record ChannelSettings(
        boolean watchProposals, @Nullable String runbook) {
    static final ChannelSettings NONE = new ChannelSettings(false, null);
}
