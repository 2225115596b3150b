package dev.forewarn.migration.directory;

import dev.forewarn.events.TeamEvent;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.Reaction;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Gives access to the one directory, and keeps its teams as the registry has them. */
@Component
public class TheDirectory implements Reaction.Listener {
    private static final String ID = "all";

    private final Aggregates<Directory> directory;
    private final Decisions decisions;

    TheDirectory(Decisions decisions) {
        this.directory = decisions.aggregates("directory", Directory.class, Directory::new);
        this.decisions = decisions;
    }

    public Directory load() {
        return directory.load(ID);
    }

    public Names names() {
        return directory.ask(ID, Directory::names).orElseGet(() -> new Names(Map.of(), List.of()));
    }

    @Override
    public List<Reaction<?>> reactions() {
        return List.of(
                Reaction.to(
                        TeamEvent.TeamRegistered.class,
                        team -> note(all -> all.noteTeam(team.team(), team.external()))),
                Reaction.to(
                        TeamEvent.TeamUpdated.class, team -> note(all -> all.noteTeam(team.team(), team.external()))),
                Reaction.to(
                        TeamEvent.TeamHandedOver.class,
                        gone -> note(all -> all.noteHandOver(gone.team(), gone.successor()))));
    }

    private void note(Consumer<Directory> news) {
        decisions.decide(Actor.SYSTEM, () -> news.accept(load()));
    }
}
