package dev.forewarn.registry.ccompat;

import dev.forewarn.engine.wire.SchemaFormat;
import dev.forewarn.registry.subject.Fault;
import dev.forewarn.registry.subject.SchemaFinder;
import dev.forewarn.registry.subject.Sight;
import dev.forewarn.registry.subject.StoredSchema;
import dev.forewarn.registry.subject.SubjectList;
import dev.forewarn.registry.subject.SubjectName;
import dev.forewarn.registry.subject.SubjectSnapshot;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

@Component
class SchemaRoutes implements Route.Group {
    private final SchemaFinder finder;
    private final SubjectList list;
    private final Sight sight;
    private final SchemaAnswers answers;

    SchemaRoutes(SchemaFinder finder, SubjectList list, Sight sight, SchemaAnswers answers) {
        this.finder = finder;
        this.list = list;
        this.sight = sight;
        this.answers = answers;
    }

    private record Place(SubjectName subject, int version) {}

    private record IdInContext(String context, int id) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.of("GET /schemas", this::all),
                Route.of("GET /schemas/types", call -> Answer.of(SchemaFormat.values())),
                Route.of("GET /schemas/ids/{id}", this::byId),
                Route.of("GET /schemas/ids/{id}/schema", this::textById),
                Route.of(
                        "GET /schemas/ids/{id}/subjects",
                        call -> Answer.of(call.listing()
                                .cut(places(call).map(Place::subject).distinct()))),
                Route.of(
                        "GET /schemas/ids/{id}/versions",
                        call -> Answer.of(call.listing().cut(places(call)))),
                Route.of("GET /schemas/guids/{guid}", this::byGuid),
                Route.of(
                        "GET /schemas/guids/{guid}/ids",
                        call -> Answer.of(List.of(new IdInContext(
                                ".",
                                finder.byGuid(call.caller(), call.variable("guid"))
                                        .id())))));
    }

    private Answer all(Call call) {
        Listing listing = call.listing();
        boolean latestOnly = call.flag("latestOnly");
        return Answer.of(listing.cut(list.startingWith(call.subjectPrefix()).stream()
                .filter(SubjectList.Entry::any)
                .map(entry -> sight.of(call.caller(), entry.name()))
                .flatMap(subject -> (latestOnly
                                ? subject.find(SubjectSnapshot.LATEST, listing.withDeleted()).stream()
                                : subject.all().stream())
                        .filter(version -> listing.takes(version.deleted()))
                        .map(version -> answers.of(subject.name(), version, null)))));
    }

    private Answer byId(Call call) {
        StoredSchema schema = find(call);
        boolean withMaxId = call.flag("fetchMaxId");
        return Answer.of(answers.of(schema, call.text("format"), withMaxId ? list.highestId() : null))
                .fetching(schema.id(), call.text("subject"))
                .reused(withMaxId ? Answer.Reuse.NEVER : Answer.Reuse.UNTIL_PURGED);
    }

    private Answer textById(Call call) {
        StoredSchema schema = find(call);
        return Answer.text(answers.text(schema, call.text("format")))
                .fetching(schema.id(), call.text("subject"))
                .reused(Answer.Reuse.UNTIL_PURGED);
    }

    private Answer byGuid(Call call) {
        StoredSchema schema = finder.byGuid(call.caller(), call.variable("guid"));
        return Answer.of(answers.of(schema, call.text("format"), null))
                .fetching(schema.id(), null)
                .reused(Answer.Reuse.UNTIL_PURGED);
    }

    private Stream<Place> places(Call call) {
        StoredSchema schema = find(call);
        Listing listing = call.listing();
        return finder.subjectsOf(call.caller(), schema).stream()
                .flatMap(subject -> subject.all().stream()
                        .filter(version -> version.id() == schema.id() && listing.takes(version.deleted()))
                        .map(version -> new Place(subject.name(), version.number())));
    }

    private StoredSchema find(Call call) {
        try {
            return finder.byId(call.caller(), Integer.parseInt(call.variable("id")));
        } catch (NumberFormatException e) {
            throw Fault.NO_SCHEMA.because("Schema '%s' not found. An id is a whole number.", call.variable("id"));
        }
    }
}
