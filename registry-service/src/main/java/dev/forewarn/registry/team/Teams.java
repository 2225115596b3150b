package dev.forewarn.registry.team;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import dev.forewarn.platform.view.StoredView;
import dev.forewarn.platform.view.ViewFreshness;
import dev.forewarn.platform.view.ViewStore;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The repository of teams, and the view that lists them. */
@Component
public class Teams extends StoredView<TeamProfile> {
    private final Aggregates<Team> teams;
    private final Decisions decisions;

    /** A team is never removed, so one that was found need not be looked for again. */
    private final Set<TeamId> found = ConcurrentHashMap.newKeySet();

    Teams(Decisions decisions, ViewFreshness freshness, MongoDatabase database) {
        super(freshness, new ViewStore<>(database, "teams", TeamProfile.class, "groups"));
        this.decisions = decisions;
        teams = decisions.aggregates("team", Team.class, Team::new);
    }

    /** Loads a team into the current decision, and refuses one that is not registered. */
    public Team load(TeamId id) {
        return teams.loadExisting("team", id);
    }

    public <R> Optional<R> ask(TeamId id, Function<Team, @Nullable R> question) {
        return teams.ask(id, question);
    }

    public boolean registered(TeamId id) {
        if (!found.contains(id) && ask(id, Team::profile).isPresent()) {
            found.add(id);
        }
        return found.contains(id);
    }

    public void requireRegistered(TeamId id) {
        if (!registered(id)) {
            throw Refusal.invalid("unknown-team", unknown(id));
        }
    }

    public static String unknown(TeamId id) {
        return "The team %s is not registered. An admin registers it with POST /api/v1/teams.".formatted(id);
    }

    /** Returns true for an external team. A null id, as an unclaimed reader has, counts as internal. */
    public boolean external(@Nullable TeamId id) {
        return id != null && ask(id, team -> team.profile().external()).orElse(false);
    }

    /** Returns the teams that any of these groups is mapped to. The view finds them, and each aggregate confirms. */
    public List<TeamProfile> mappedTo(List<String> groups) {
        freshness.require();
        return store.all(ViewStore.where("groups", groups)).stream()
                .flatMap(listed ->
                        ask(listed.id(), team -> Collections.disjoint(team.groups(), groups) ? null : team.profile())
                                .stream())
                .toList();
    }

    /** Changes a registered team in a decision of its own. */
    public <R> R change(Actor actor, TeamId id, Class<R> type, Function<Team, R> change) {
        return decisions.decide(actor, type, () -> change.apply(load(id)));
    }

    public void change(Actor actor, TeamId id, Consumer<Team> change) {
        decisions.decide(actor, () -> change.accept(load(id)));
    }

    void register(Actor actor, TeamProfile profile) {
        decisions.decide(actor, () -> teams.load(profile.id()).register(profile));
    }

    Page<TeamProfile> page(@Nullable TeamId only, Paging paging) {
        freshness.await();
        return store.page(ViewStore.where("_id", only), paging);
    }

    @Override
    public void update(List<LoggedEvent> events) {
        store.put(teams.changedBy(
                events,
                team -> new ViewStore.Item<>(
                        team.profile().id().value(), new Document("groups", team.groups()), team.profile())));
    }
}
