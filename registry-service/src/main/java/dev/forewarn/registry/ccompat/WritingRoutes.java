package dev.forewarn.registry.ccompat;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.registry.subject.Deletions;
import dev.forewarn.registry.subject.Registrar;
import dev.forewarn.registry.subject.SchemaRequest;
import dev.forewarn.registry.subject.SubjectName;
import dev.forewarn.registry.team.Teams;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The routes that add and delete versions. */
@Component
class WritingRoutes implements Route.Group {
    private final Registrar registrar;
    private final Deletions deletions;
    private final SchemaAnswers answers;
    private final Teams teams;

    WritingRoutes(Registrar registrar, Deletions deletions, SchemaAnswers answers, Teams teams) {
        this.registrar = registrar;
        this.deletions = deletions;
        this.answers = answers;
        this.teams = teams;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.of("POST /subjects/{subject}/versions", this::register),
                Route.of(
                        "DELETE /subjects/{subject}",
                        call -> Answer.of(deletions.ofSubject(call.caller(), call.subject(), call.flag("permanent")))),
                Route.of(
                        "DELETE /subjects/{subject}/versions/{version}",
                        call -> Answer.of(deletions.ofVersion(
                                call.caller(), call.subject(), call.version(), call.flag("permanent")))));
    }

    /** With {@code owner}, an admin registers for a team. */
    private Answer register(Call call) {
        Caller caller = call.caller();
        TeamId owner = Optional.ofNullable(call.text("owner")).map(TeamId::new).orElse(null);
        if (owner != null) {
            caller.requireTeam(owner, "register a subject that it owns");
            teams.requireRegistered(owner);
        }
        SubjectName name = call.subject();
        SchemaRequest request = call.body(SchemaRequest.class);
        Registrar.Registered registered = registrar.register(
                caller, name, request, call.flag("normalize"), owner == null ? caller.team() : owner);
        boolean repeatable = !registered.created() && owner == null && request.id() == null && request.schema() != null;
        return Answer.of(answers.of(name, registered.version(), registered.schema(), call.text("format")))
                .reused(repeatable ? Answer.Reuse.UNTIL_BINDINGS_CHANGE : Answer.Reuse.NEVER);
    }
}
