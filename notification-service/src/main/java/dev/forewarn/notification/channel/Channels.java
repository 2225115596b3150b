package dev.forewarn.notification.channel;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.Freshness;
import dev.forewarn.platform.view.LogTail;
import dev.forewarn.platform.view.Shelf;
import dev.forewarn.platform.view.View;
import java.util.List;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** All teams' channels, and the view that finds them. */
@Component
public class Channels implements View {
    private final Aggregates<TeamChannels> teams;
    private final Decisions decisions;
    private final Freshness freshness;
    private final Shelf<Setup> shelf;
    private final LogTail.Watch changes;
    private volatile @Nullable Watching watching;

    private record Watching(List<TeamId> teams, long changes) {}

    Channels(Decisions decisions, Freshness freshness, LogTail tail, MongoDatabase database) {
        this.teams = decisions.aggregates("channels", TeamChannels.class, TeamChannels::new);
        this.decisions = decisions;
        this.freshness = freshness;
        this.shelf = new Shelf<>(database, "channels", Setup.class, "channels", "watching");
        this.changes = tail.watch(ChannelFact.class::isInstance);
    }

    public Setup of(TeamId team) {
        return teams.ask(team, TeamChannels::setup).orElseGet(() -> new Setup(team, List.of(), ChannelSettings.NONE));
    }

    /** The setup that has this channel, if the caller may see it. */
    public Setup holding(String channel, Caller caller) {
        freshness.await();
        Setup setup = shelf.one("channels", channel).orElseThrow(() -> Refusal.notFound("channel", channel));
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

    List<Setup> all() {
        freshness.await();
        return shelf.all(List.of());
    }

    /** Asked at each step of each proposal, so it waits for the view only after a change, made on any replica. */
    List<TeamId> watchers() {
        Watching known = watching;
        if (known != null && changes.noneAnywhereSince(known.changes())) {
            return known.teams();
        }
        long before = changes.count();
        boolean fresh = freshness.await();
        List<TeamId> found = shelf.all(List.of(Filters.eq("watching", true))).stream()
                .map(Setup::team)
                .toList();
        watching = fresh ? new Watching(found, before) : null;
        return found;
    }

    @Override
    public void update(List<LoggedEvent> events) {
        shelf.put(teams.changedBy(events, team -> {
            Setup setup = team.setup();
            Document labels = new Document(
                            "channels",
                            setup.channels().stream().map(Channel::id).toList())
                    .append("watching", setup.settings().watchProposals());
            return new Shelf.Item<>(setup.team().value(), labels, setup);
        }));
    }

    @Override
    public void clear() {
        shelf.clear();
        watching = null;
    }
}
