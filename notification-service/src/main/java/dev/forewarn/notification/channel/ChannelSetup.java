package dev.forewarn.notification.channel;

import dev.forewarn.events.id.TeamId;
import java.util.List;
import java.util.Optional;

/** An immutable copy of one team's channels and settings. */
public record ChannelSetup(TeamId team, List<Channel> channels, ChannelSettings settings) {

    public Optional<Channel> channel(String id) {
        return channels.stream().filter(channel -> channel.id().equals(id)).findFirst();
    }
}
