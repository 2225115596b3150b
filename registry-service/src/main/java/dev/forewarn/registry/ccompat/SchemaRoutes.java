package dev.forewarn.registry.ccompat;

import dev.forewarn.engine.wire.SchemaFormat;
import dev.forewarn.registry.subject.ConfluentError;
import dev.forewarn.registry.subject.SchemaFinder;
import dev.forewarn.registry.subject.StoredSchema;
import dev.forewarn.registry.subject.SubjectList;
import dev.forewarn.registry.subject.SubjectName;
import dev.forewarn.registry.subject.SubjectSnapshot;
import dev.forewarn.registry.subject.SubjectVisibility;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

@Component
class SchemaRoutes implements ConfluentRoute.Group {
    private final SchemaFinder finder;
    private final SubjectList list;
    private final SubjectVisibility visibility;
    private final SchemaResponses answers;

    SchemaRoutes(SchemaFinder finder, SubjectList list, SubjectVisibility visibility, SchemaResponses answers) {
        this.finder = finder;
        this.list = list;
        this.visibility = visibility;
        this.answers = answers;
    }

    private record Place(SubjectName subject, int version) {}

    private record IdInContext(String context, int id) {}

    @Override
    public List<ConfluentRoute> routes() {
        return List.of(
                ConfluentRoute.of("GET /schemas", this::all),
                ConfluentRoute.of("GET /schemas/types", call -> ConfluentResponse.of(SchemaFormat.values())),
                ConfluentRoute.of("GET /schemas/ids/{id}", this::byId),
                ConfluentRoute.of("GET /schemas/ids/{id}/schema", this::textById),
                ConfluentRoute.of(
                        "GET /schemas/ids/{id}/subjects",
                        call -> ConfluentResponse.of(call.listing()
                                .cut(places(call).map(Place::subject).distinct()))),
                ConfluentRoute.of(
                        "GET /schemas/ids/{id}/versions",
                        call -> ConfluentResponse.of(call.listing().cut(places(call)))),
                ConfluentRoute.of("GET /schemas/guids/{guid}", this::byGuid),
                ConfluentRoute.of(
                        "GET /schemas/guids/{guid}/ids",
                        call -> ConfluentResponse.of(List.of(new IdInContext(
                                ".",
                                finder.byGuid(call.caller(), call.variable("guid"))
                                        .id())))));
    }

    private ConfluentResponse all(ConfluentRequest call) {
        ListParameters listing = call.listing();
        boolean latestOnly = call.flag("latestOnly");
        return ConfluentResponse.of(listing.cut(list.startingWith(call.subjectPrefix()).stream()
                .filter(SubjectList.Entry::any)
                .map(entry -> visibility.of(call.caller(), entry.name()))
                .flatMap(subject -> (latestOnly
                                ? subject.find(SubjectSnapshot.LATEST, listing.withDeleted()).stream()
                                : subject.all().stream())
                        .filter(version -> listing.takes(version.deleted()))
                        .map(version -> answers.of(subject.name(), version, null)))));
    }

    private ConfluentResponse byId(ConfluentRequest call) {
        StoredSchema schema = find(call);
        boolean withMaxId = call.flag("fetchMaxId");
        return ConfluentResponse.of(answers.of(schema, call.text("format"), withMaxId ? list.highestId() : null))
                .fetching(schema.id(), call.text("subject"))
                .reused(withMaxId ? ConfluentResponse.Reuse.NEVER : ConfluentResponse.Reuse.UNTIL_PURGED);
    }

    private ConfluentResponse textById(ConfluentRequest call) {
        StoredSchema schema = find(call);
        return ConfluentResponse.text(answers.text(schema, call.text("format")))
                .fetching(schema.id(), call.text("subject"))
                .reused(ConfluentResponse.Reuse.UNTIL_PURGED);
    }

    private ConfluentResponse byGuid(ConfluentRequest call) {
        StoredSchema schema = finder.byGuid(call.caller(), call.variable("guid"));
        return ConfluentResponse.of(answers.of(schema, call.text("format"), null))
                .fetching(schema.id(), null)
                .reused(ConfluentResponse.Reuse.UNTIL_PURGED);
    }

    private Stream<Place> places(ConfluentRequest call) {
        StoredSchema schema = find(call);
        ListParameters listing = call.listing();
        return finder.subjectsOf(call.caller(), schema).stream()
                .flatMap(subject -> subject.all().stream()
                        .filter(version -> version.id() == schema.id() && listing.takes(version.deleted()))
                        .map(version -> new Place(subject.name(), version.number())));
    }

    private StoredSchema find(ConfluentRequest call) {
        try {
            return finder.byId(call.caller(), Integer.parseInt(call.variable("id")));
        } catch (NumberFormatException e) {
            throw ConfluentError.NO_SCHEMA.because(
                    "Schema '%s' not found. An id is a whole number.", call.variable("id"));
        }
    }
}
