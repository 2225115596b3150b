package dev.forewarn.registry.ccompat;

import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.registry.subject.Inquiries;
import dev.forewarn.registry.subject.SchemaFinder;
import dev.forewarn.registry.subject.SchemaRequest;
import dev.forewarn.registry.subject.Schemas;
import dev.forewarn.registry.subject.Sight;
import dev.forewarn.registry.subject.Subject;
import dev.forewarn.registry.subject.SubjectList;
import dev.forewarn.registry.subject.SubjectSnapshot;
import dev.forewarn.registry.subject.SubjectVersion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** The routes that read subjects. */
@Component
class SubjectRoutes implements Route.Group {
    private final Inquiries inquiries;
    private final SubjectList list;
    private final Sight sight;
    private final Schemas schemas;
    private final SchemaFinder finder;
    private final SchemaAnswers answers;

    SubjectRoutes(
            Inquiries inquiries,
            SubjectList list,
            Sight sight,
            Schemas schemas,
            SchemaFinder finder,
            SchemaAnswers answers) {
        this.inquiries = inquiries;
        this.list = list;
        this.sight = sight;
        this.schemas = schemas;
        this.finder = finder;
        this.answers = answers;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.of("GET /subjects", this::names),
                Route.of("POST /subjects/{subject}", this::lookUp),
                Route.of("GET /subjects/{subject}/metadata", this::withMetadata),
                Route.of("GET /subjects/{subject}/versions", this::versions),
                Route.of("GET /subjects/{subject}/versions/{version}", this::version),
                Route.of("GET /subjects/{subject}/versions/{version}/schema", this::text),
                Route.of("GET /subjects/{subject}/versions/{version}/referencedby", this::referencedBy));
    }

    private Answer names(Call call) {
        Listing listing = call.listing();
        return Answer.of(listing.cut(list.startingWith(call.subjectPrefix()).stream()
                .filter(entry -> entry.any() && listing.takes(!entry.live()) && sight.sees(call.caller(), entry.name()))
                .map(SubjectList.Entry::name)));
    }

    private Answer lookUp(Call call) {
        SchemaRequest request = call.body(SchemaRequest.class);
        SubjectVersion version =
                inquiries.lookUp(call.caller(), call.subject(), request, call.flag("normalize"), call.flag("deleted"));
        return Answer.of(answers.of(call.subject(), version, call.text("format")))
                .reused(
                        call.flag("deleted") || request.schema() == null
                                ? Answer.Reuse.NEVER
                                : Answer.Reuse.UNTIL_SUBJECTS_CHANGE);
    }

    private Answer withMetadata(Call call) {
        List<String> keys = call.texts("key");
        List<String> values = call.texts("value");
        if (keys.size() != values.size()) {
            throw Refusal.of(400, "bad-parameter", "Give one 'value' for each 'key'.");
        }
        Map<String, String> properties = new HashMap<>();
        IntStream.range(0, keys.size()).forEach(i -> properties.put(keys.get(i), values.get(i)));
        return fetch(call, finder.withProperties(subjectOf(call), properties, call.flag("deleted")));
    }

    private Answer versions(Call call) {
        Listing listing = call.listing();
        return Answer.of(listing.cut(subjectOf(call).requireVersions(listing.withDeleted()).stream()
                .filter(version -> listing.takes(version.deleted()))
                .map(SubjectVersion::number)));
    }

    private Answer version(Call call) {
        return fetch(call, subjectOf(call).version(call.version(), call.flag("deleted")))
                .reused(
                        call.version() == SubjectSnapshot.LATEST
                                ? Answer.Reuse.NEVER
                                : Answer.Reuse.UNTIL_SUBJECTS_CHANGE);
    }

    private Answer text(Call call) {
        int id = subjectOf(call).version(call.version(), call.flag("deleted")).id();
        return Answer.text(answers.text(schemas.get(id), call.text("format")))
                .fetching(id, call.subject().value());
    }

    private Answer referencedBy(Call call) {
        SubjectSnapshot subject = subjectOf(call);
        int version = subject.version(call.version(), call.version() != SubjectSnapshot.LATEST)
                .number();
        return Answer.of(call.listing()
                .cut(subject.referrersOf(version).stream()
                        .filter(referrer -> sight.sees(call.caller(), referrer.subject()))
                        .map(Subject.Referrer::id)
                        .distinct()
                        .sorted()));
    }

    private Answer fetch(Call call, SubjectVersion version) {
        return Answer.of(answers.of(call.subject(), version, call.text("format")))
                .fetching(version.id(), call.subject().value());
    }

    private SubjectSnapshot subjectOf(Call call) {
        return sight.of(call.caller(), call.subject());
    }
}
