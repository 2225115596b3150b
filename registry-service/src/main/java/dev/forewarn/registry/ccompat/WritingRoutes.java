package dev.forewarn.registry.ccompat;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.registry.subject.SchemaRegistrar;
import dev.forewarn.registry.subject.SchemaRequest;
import dev.forewarn.registry.subject.SubjectDeletions;
import dev.forewarn.registry.subject.SubjectName;
import dev.forewarn.registry.team.Teams;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The routes that add and delete versions. */
@Component
class WritingRoutes implements ConfluentRoute.Group {
    private final SchemaRegistrar registrar;
    private final SubjectDeletions deletions;
    private final SchemaResponses answers;
    private final Teams teams;

    WritingRoutes(SchemaRegistrar registrar, SubjectDeletions deletions, SchemaResponses answers, Teams teams) {
        this.registrar = registrar;
        this.deletions = deletions;
        this.answers = answers;
        this.teams = teams;
    }

    @Override
    public List<ConfluentRoute> routes() {
        return List.of(
                ConfluentRoute.of("POST /subjects/{subject}/versions", this::register),
                ConfluentRoute.of(
                        "DELETE /subjects/{subject}",
                        call -> ConfluentResponse.of(
                                deletions.ofSubject(call.caller(), call.subject(), call.flag("permanent")))),
                ConfluentRoute.of(
                        "DELETE /subjects/{subject}/versions/{version}",
                        call -> ConfluentResponse.of(deletions.ofVersion(
                                call.caller(), call.subject(), call.version(), call.flag("permanent")))));
    }

    /** An admin can register on behalf of a team, with the parameter {@code owner}. */
    private ConfluentResponse register(ConfluentRequest call) {
        Caller caller = call.caller();
        TeamId owner = Optional.ofNullable(call.text("owner")).map(TeamId::new).orElse(null);
        if (owner != null) {
            caller.requireTeam(owner, "register a subject that it owns");
            teams.requireRegistered(owner);
        }
        SubjectName name = call.subject();
        SchemaRequest request = call.body(SchemaRequest.class);
        SchemaRegistrar.Registered registered = registrar.register(
                caller, name, request, call.flag("normalize"), owner == null ? caller.team() : owner);
        boolean repeatable = !registered.created() && owner == null && request.id() == null && request.schema() != null;
        return ConfluentResponse.of(answers.of(name, registered.version(), registered.schema(), call.text("format")))
                .reused(repeatable ? ConfluentResponse.Reuse.UNTIL_BINDINGS_CHANGE : ConfluentResponse.Reuse.NEVER);
    }
}
