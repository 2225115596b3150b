package dev.forewarn.notification.channel;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.EventSourced;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.notification.channel.ChannelFact.ChannelAdded;
import dev.forewarn.notification.channel.ChannelFact.ChannelChanged;
import dev.forewarn.notification.channel.ChannelFact.ChannelRemoved;
import dev.forewarn.notification.channel.ChannelFact.ChannelSettingsChanged;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.axonframework.eventsourcing.EventSourcingHandler;
import org.jspecify.annotations.Nullable;

/** The aggregate for one team's channels and settings. */
public final class TeamChannels extends EventSourced {
    private static final int MOST_CHANNELS = 20;

    private @Nullable TeamId team;
    private final Map<String, Channel> channels = new LinkedHashMap<>();
    private ChannelSettings settings = ChannelSettings.NONE;

    ChannelSetup setup() {
        return new ChannelSetup(requireNonNull(team), List.copyOf(channels.values()), settings);
    }

    void add(TeamId owner, Channel channel) {
        if (channels.size() >= MOST_CHANNELS) {
            throw Refusal.invalid(
                    "too-many-channels", "A team can have %d channels. Remove one first.".formatted(MOST_CHANNELS));
        }
        apply(new ChannelAdded(owner, channel));
    }

    Channel change(String id, UnaryOperator<Channel> edit, boolean credentialReplaced) {
        Channel changed = edit.apply(channel(id));
        if (credentialReplaced || !changed.equals(channel(id))) {
            apply(new ChannelChanged(requireNonNull(team), changed, credentialReplaced));
        }
        return changed;
    }

    void disable(String id, String because) {
        Channel channel = channels.get(id);
        if (channel != null && channel.enabled()) {
            apply(new ChannelChanged(requireNonNull(team), channel.disabled(because), false));
        }
    }

    void remove(String id) {
        apply(new ChannelRemoved(requireNonNull(team), channel(id)));
    }

    void set(TeamId owner, ChannelSettings wanted) {
        if (!wanted.equals(settings)) {
            apply(new ChannelSettingsChanged(owner, wanted.watchProposals(), wanted.runbook()));
        }
    }

    private Channel channel(String id) {
        return Optional.ofNullable(channels.get(id)).orElseThrow(() -> Refusal.notFound("channel", id));
    }

    @EventSourcingHandler
    void on(ChannelAdded fact) {
        team = fact.team();
        channels.put(fact.channel().id(), fact.channel());
    }

    @EventSourcingHandler
    void on(ChannelChanged fact) {
        channels.put(fact.channel().id(), fact.channel());
    }

    @EventSourcingHandler
    void on(ChannelRemoved fact) {
        channels.remove(fact.channel().id());
    }

    @EventSourcingHandler
    void on(ChannelSettingsChanged fact) {
        team = fact.team();
        settings = new ChannelSettings(fact.watchProposals(), fact.runbook());
    }
}
