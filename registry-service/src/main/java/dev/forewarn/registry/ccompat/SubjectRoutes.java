package dev.forewarn.registry.ccompat;

import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.registry.subject.CompatibilityQueries;
import dev.forewarn.registry.subject.SchemaFinder;
import dev.forewarn.registry.subject.SchemaRequest;
import dev.forewarn.registry.subject.Schemas;
import dev.forewarn.registry.subject.Subject;
import dev.forewarn.registry.subject.SubjectList;
import dev.forewarn.registry.subject.SubjectSnapshot;
import dev.forewarn.registry.subject.SubjectVersion;
import dev.forewarn.registry.subject.SubjectVisibility;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** The routes that read subjects. */
@Component
class SubjectRoutes implements ConfluentRoute.Group {
    private final CompatibilityQueries inquiries;
    private final SubjectList list;
    private final SubjectVisibility visibility;
    private final Schemas schemas;
    private final SchemaFinder finder;
    private final SchemaResponses answers;

    SubjectRoutes(
            CompatibilityQueries inquiries,
            SubjectList list,
            SubjectVisibility visibility,
            Schemas schemas,
            SchemaFinder finder,
            SchemaResponses answers) {
        this.inquiries = inquiries;
        this.list = list;
        this.visibility = visibility;
        this.schemas = schemas;
        this.finder = finder;
        this.answers = answers;
    }

    @Override
    public List<ConfluentRoute> routes() {
        return List.of(
                ConfluentRoute.of("GET /subjects", this::names),
                ConfluentRoute.of("POST /subjects/{subject}", this::lookUp),
                ConfluentRoute.of("GET /subjects/{subject}/metadata", this::withMetadata),
                ConfluentRoute.of("GET /subjects/{subject}/versions", this::versions),
                ConfluentRoute.of("GET /subjects/{subject}/versions/{version}", this::version),
                ConfluentRoute.of("GET /subjects/{subject}/versions/{version}/schema", this::text),
                ConfluentRoute.of("GET /subjects/{subject}/versions/{version}/referencedby", this::referencedBy));
    }

    private ConfluentResponse names(ConfluentRequest call) {
        ListParameters listing = call.listing();
        return ConfluentResponse.of(listing.cut(list.startingWith(call.subjectPrefix()).stream()
                .filter(entry ->
                        entry.any() && listing.takes(!entry.live()) && visibility.sees(call.caller(), entry.name()))
                .map(SubjectList.Entry::name)));
    }

    private ConfluentResponse lookUp(ConfluentRequest call) {
        SchemaRequest request = call.body(SchemaRequest.class);
        SubjectVersion version =
                inquiries.lookUp(call.caller(), call.subject(), request, call.flag("normalize"), call.flag("deleted"));
        return ConfluentResponse.of(answers.of(call.subject(), version, call.text("format")))
                .reused(
                        call.flag("deleted") || request.schema() == null
                                ? ConfluentResponse.Reuse.NEVER
                                : ConfluentResponse.Reuse.UNTIL_SUBJECTS_CHANGE);
    }

    private ConfluentResponse withMetadata(ConfluentRequest call) {
        List<String> keys = call.texts("key");
        List<String> values = call.texts("value");
        if (keys.size() != values.size()) {
            throw Refusal.malformed("bad-parameter", "Give one 'value' for each 'key'.");
        }
        Map<String, String> properties = new HashMap<>();
        IntStream.range(0, keys.size()).forEach(i -> properties.put(keys.get(i), values.get(i)));
        return fetch(call, finder.withProperties(subjectOf(call), properties, call.flag("deleted")));
    }

    private ConfluentResponse versions(ConfluentRequest call) {
        ListParameters listing = call.listing();
        return ConfluentResponse.of(listing.cut(subjectOf(call).requireVersions(listing.withDeleted()).stream()
                .filter(version -> listing.takes(version.deleted()))
                .map(SubjectVersion::number)));
    }

    private ConfluentResponse version(ConfluentRequest call) {
        return fetch(call, subjectOf(call).version(call.version(), call.flag("deleted")))
                .reused(
                        call.version() == SubjectSnapshot.LATEST
                                ? ConfluentResponse.Reuse.NEVER
                                : ConfluentResponse.Reuse.UNTIL_SUBJECTS_CHANGE);
    }

    private ConfluentResponse text(ConfluentRequest call) {
        int id = subjectOf(call).version(call.version(), call.flag("deleted")).id();
        return ConfluentResponse.text(answers.text(schemas.get(id), call.text("format")))
                .fetching(id, call.subject().value());
    }

    private ConfluentResponse referencedBy(ConfluentRequest call) {
        SubjectSnapshot subject = subjectOf(call);
        int version = subject.version(call.version(), call.version() != SubjectSnapshot.LATEST)
                .number();
        return ConfluentResponse.of(call.listing()
                .cut(subject.referrersOf(version).stream()
                        .filter(referrer -> visibility.sees(call.caller(), referrer.subject()))
                        .map(Subject.Referrer::id)
                        .distinct()
                        .sorted()));
    }

    private ConfluentResponse fetch(ConfluentRequest call, SubjectVersion version) {
        return ConfluentResponse.of(answers.of(call.subject(), version, call.text("format")))
                .fetching(version.id(), call.subject().value());
    }

    private SubjectSnapshot subjectOf(ConfluentRequest call) {
        return visibility.of(call.caller(), call.subject());
    }
}
