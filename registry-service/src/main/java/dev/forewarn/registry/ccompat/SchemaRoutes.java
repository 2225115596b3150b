package dev.forewarn.registry.ccompat;

import dev.forewarn.engine.wire.SchemaFormat;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.registry.subject.Fault;
import dev.forewarn.registry.subject.SchemaFinder;
import dev.forewarn.registry.subject.Sight;
import dev.forewarn.registry.subject.StoredSchema;
import dev.forewarn.registry.subject.SubjectList;
import dev.forewarn.registry.subject.SubjectName;
import dev.forewarn.registry.subject.SubjectSnapshot;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping(ConfluentConfiguration.ROOT + "/schemas")
class SchemaRoutes {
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

    @GetMapping
    Answer all(
            Caller caller,
            @RequestParam(defaultValue = "") String subjectPrefix,
            @RequestParam(defaultValue = "false") boolean latestOnly,
            Listing listing) {
        return Answer.of(listing.cut(list.startingWith(SubjectRoutes.plain(subjectPrefix)).stream()
                .filter(SubjectList.Entry::any)
                .map(entry -> sight.of(caller, entry.name()))
                .flatMap(subject -> (latestOnly
                                ? subject.find(SubjectSnapshot.LATEST, listing.withDeleted()).stream()
                                : subject.all().stream())
                        .filter(version -> listing.takes(version.deleted()))
                        .map(version -> answers.of(subject.name(), version, null)))));
    }

    @GetMapping("/types")
    Answer types() {
        return Answer.of(SchemaFormat.values());
    }

    @GetMapping("/ids/{id}")
    Answer byId(
            Caller caller,
            @PathVariable String id,
            @RequestParam @Nullable String subject,
            @RequestParam @Nullable String format,
            @RequestParam(defaultValue = "false") boolean fetchMaxId) {
        StoredSchema schema = find(caller, id);
        return Answer.of(answers.of(schema, format, fetchMaxId ? list.highestId() : null))
                .fetching(schema.id(), subject)
                .reused(fetchMaxId ? Answer.Reuse.NEVER : Answer.Reuse.UNTIL_PURGED);
    }

    @GetMapping("/ids/{id}/schema")
    Answer textById(
            Caller caller,
            @PathVariable String id,
            @RequestParam @Nullable String subject,
            @RequestParam @Nullable String format) {
        StoredSchema schema = find(caller, id);
        return Answer.text(answers.text(schema, format))
                .fetching(schema.id(), subject)
                .reused(Answer.Reuse.UNTIL_PURGED);
    }

    @GetMapping("/ids/{id}/subjects")
    Answer subjects(Caller caller, @PathVariable String id, Listing listing) {
        return Answer.of(
                listing.cut(placesOf(caller, id, listing).map(Place::subject).distinct()));
    }

    @GetMapping("/ids/{id}/versions")
    Answer versions(Caller caller, @PathVariable String id, Listing listing) {
        return Answer.of(listing.cut(placesOf(caller, id, listing)));
    }

    @GetMapping("/guids/{guid}")
    Answer byGuid(Caller caller, @PathVariable String guid, @RequestParam @Nullable String format) {
        StoredSchema schema = finder.byGuid(caller, guid);
        return Answer.of(answers.of(schema, format, null))
                .fetching(schema.id(), null)
                .reused(Answer.Reuse.UNTIL_PURGED);
    }

    @GetMapping("/guids/{guid}/ids")
    Answer idsOfGuid(Caller caller, @PathVariable String guid) {
        return Answer.of(
                List.of(new IdInContext(".", finder.byGuid(caller, guid).id())));
    }

    private Stream<Place> placesOf(Caller caller, String id, Listing listing) {
        StoredSchema schema = find(caller, id);
        return finder.subjectsOf(caller, schema).stream()
                .flatMap(subject -> subject.all().stream()
                        .filter(version -> version.id() == schema.id() && listing.takes(version.deleted()))
                        .map(version -> new Place(subject.name(), version.number())));
    }

    private StoredSchema find(Caller caller, String id) {
        try {
            return finder.byId(caller, Integer.parseInt(id));
        } catch (NumberFormatException e) {
            throw Fault.NO_SCHEMA.because("Schema '%s' not found. An id is a whole number.", id);
        }
    }
}
