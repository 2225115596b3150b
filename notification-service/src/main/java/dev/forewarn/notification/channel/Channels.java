package dev.forewarn.notification.channel;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.LogTail;
import dev.forewarn.platform.view.View;
import dev.forewarn.platform.view.ViewFreshness;
import dev.forewarn.platform.view.ViewStore;
import java.util.List;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The repository of the teams' channels, and the view that finds them. It keeps their credentials in step. */
@Component
public class Channels implements View {
    private final Aggregates<TeamChannels> teams;
    private final Decisions decisions;
    private final ViewFreshness freshness;
    private final ViewStore<ChannelSetup> store;
    private final LogTail.Watch changes;
    private volatile @Nullable Watching watching;

    private record Watching(List<TeamId> teams, long changes) {}

    Channels(Decisions decisions, ViewFreshness freshness, LogTail tail, MongoDatabase database) {
        this.teams = decisions.aggregates("channels", TeamChannels.class, TeamChannels::new);
        this.decisions = decisions;
        this.freshness = freshness;
        this.store = new ViewStore<>(database, "channels", ChannelSetup.class, "channels", "watching");
        this.changes = tail.watch(ChannelFact.class::isInstance);
    }

    public ChannelSetup of(TeamId team) {
        return teams.ask(team, TeamChannels::setup)
                .orElseGet(() -> new ChannelSetup(team, List.of(), ChannelSettings.NONE));
    }

    /** Returns the setup of the team that has this channel, and refuses a caller that may not see it. */
    public ChannelSetup holding(String channel, Caller caller) {
        freshness.await();
        ChannelSetup setup = store.one("channels", channel).orElseThrow(() -> Refusal.notFound("channel", channel));
        requireSight(caller, setup.team());
        return setup;
    }

    static void requireSight(Caller caller, TeamId team) {
        if (!caller.admin() && !team.equals(caller.team())) {
            throw Refusal.forbidden("Only %s or an admin can see its channels.".formatted(team));
        }
    }

    public void disable(TeamId team, String channel, String because) {
        decisions.decide(Actor.SYSTEM, () -> load(team).disable(channel, because));
    }

    TeamChannels load(TeamId team) {
        return teams.load(team);
    }

    List<ChannelSetup> all() {
        freshness.await();
        return store.all(List.of());
    }

    /** Returns the teams that watch every proposal. That is asked often, so it is cached until a channel changes. */
    List<TeamId> watchers() {
        Watching known = watching;
        if (known != null && changes.noneAnywhereSince(known.changes())) {
            return known.teams();
        }
        long before = changes.count();
        boolean fresh = freshness.await();
        List<TeamId> found = store.all(List.of(Filters.eq("watching", true))).stream()
                .map(ChannelSetup::team)
                .toList();
        watching = fresh ? new Watching(found, before) : null;
        return found;
    }

    @Override
    public void update(List<LoggedEvent> events) {
        store.put(teams.changedBy(events, team -> {
            ChannelSetup setup = team.setup();
            Document labels = new Document(
                            "channels",
                            setup.channels().stream().map(Channel::id).toList())
                    .append("watching", setup.settings().watchProposals());
            return new ViewStore.Item<>(setup.team().value(), labels, setup);
        }));
    }

    @Override
    public void clear() {
        store.clear();
        watching = null;
    }
}
