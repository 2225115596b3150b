package dev.forewarn.registry.ccompat;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.registry.subject.Deletions;
import dev.forewarn.registry.subject.Fault;
import dev.forewarn.registry.subject.Inquiries;
import dev.forewarn.registry.subject.Registrar;
import dev.forewarn.registry.subject.SchemaFinder;
import dev.forewarn.registry.subject.SchemaRequest;
import dev.forewarn.registry.subject.Schemas;
import dev.forewarn.registry.subject.Sight;
import dev.forewarn.registry.subject.Subject;
import dev.forewarn.registry.subject.SubjectList;
import dev.forewarn.registry.subject.SubjectName;
import dev.forewarn.registry.subject.SubjectSnapshot;
import dev.forewarn.registry.subject.SubjectVersion;
import dev.forewarn.registry.team.Teams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping(ConfluentConfiguration.ROOT + "/subjects")
class SubjectRoutes {
    private final Registrar registrar;
    private final Inquiries inquiries;
    private final Deletions deletions;
    private final SubjectList list;
    private final Sight sight;
    private final Schemas schemas;
    private final SchemaFinder finder;
    private final SchemaAnswers answers;
    private final Teams teams;

    SubjectRoutes(
            Registrar registrar,
            Inquiries inquiries,
            Deletions deletions,
            SubjectList list,
            Sight sight,
            Schemas schemas,
            SchemaFinder finder,
            SchemaAnswers answers,
            Teams teams) {
        this.registrar = registrar;
        this.inquiries = inquiries;
        this.deletions = deletions;
        this.list = list;
        this.sight = sight;
        this.schemas = schemas;
        this.finder = finder;
        this.answers = answers;
        this.teams = teams;
    }

    /** A prefix without its context: the default one and "any" are the same here. */
    static String plain(String prefix) {
        return prefix.replaceFirst("^:[.*]:", "");
    }

    static int number(String version) {
        if (version.equals("latest") || version.equals("-1")) {
            return SubjectSnapshot.LATEST;
        }
        if (version.matches("[1-9]\\d{0,9}") && Long.parseLong(version) <= Integer.MAX_VALUE) {
            return Integer.parseInt(version);
        }
        throw Fault.BAD_VERSION.because(
                "The specified version '%s' is not a valid version id. Allowed values are between [1, 2^31-1] and the string \"latest\".",
                version);
    }

    @GetMapping({"", "/"})
    Answer names(Caller caller, @RequestParam(defaultValue = "") String subjectPrefix, Listing listing) {
        return Answer.of(listing.cut(list.startingWith(plain(subjectPrefix)).stream()
                .filter(entry -> entry.any() && listing.takes(!entry.live()) && sight.sees(caller, entry.name()))
                .map(SubjectList.Entry::name)));
    }

    @PostMapping("/{subject}")
    Answer lookUp(
            Caller caller,
            @PathVariable String subject,
            @Body SchemaRequest request,
            @RequestParam(defaultValue = "false") boolean normalize,
            @RequestParam(defaultValue = "false") boolean deleted,
            @RequestParam @Nullable String format) {
        SubjectName name = SubjectName.parse(subject);
        return Answer.of(answers.of(name, inquiries.lookUp(caller, name, request, normalize, deleted), format))
                .reused(deleted || request.schema() == null ? Answer.Reuse.NEVER : Answer.Reuse.UNTIL_SUBJECTS_CHANGE);
    }

    @GetMapping("/{subject}/metadata")
    Answer withMetadata(
            Caller caller,
            @PathVariable String subject,
            @RequestParam MultiValueMap<String, String> query,
            @RequestParam(defaultValue = "false") boolean deleted,
            @RequestParam @Nullable String format) {
        List<String> keys = query.getOrDefault("key", List.of());
        List<String> values = query.getOrDefault("value", List.of());
        if (keys.size() != values.size()) {
            throw Refusal.of(400, "bad-parameter", "Give one 'value' for each 'key'.");
        }
        Map<String, String> properties = new HashMap<>();
        IntStream.range(0, keys.size()).forEach(i -> properties.put(keys.get(i), values.get(i)));
        SubjectSnapshot found = of(caller, subject);
        SubjectVersion version = finder.withProperties(found, properties, deleted);
        return Answer.of(answers.of(found.name(), version, format)).fetching(version.id(), subject);
    }

    @GetMapping({"/{subject}/versions", "/{subject}/versions/"})
    Answer versions(Caller caller, @PathVariable String subject, Listing listing) {
        return Answer.of(listing.cut(of(caller, subject).requireVersions(listing.withDeleted()).stream()
                .filter(version -> listing.takes(version.deleted()))
                .map(SubjectVersion::number)));
    }

    /** @param owner the team that an admin registers for */
    @PostMapping({"/{subject}/versions", "/{subject}/versions/"})
    Answer register(
            Caller caller,
            @PathVariable String subject,
            @Body SchemaRequest request,
            @RequestParam(defaultValue = "false") boolean normalize,
            @RequestParam @Nullable String format,
            @RequestParam @Nullable TeamId owner) {
        if (owner != null) {
            caller.requireTeam(owner, "register a subject that it owns");
            teams.requireRegistered(owner);
        }
        SubjectName name = SubjectName.parse(subject);
        Registrar.Registered registered =
                registrar.register(caller, name, request, normalize, owner == null ? caller.team() : owner);
        boolean repeatable = !registered.created() && owner == null && request.id() == null && request.schema() != null;
        return Answer.of(answers.of(name, registered.version(), registered.schema(), format))
                .reused(repeatable ? Answer.Reuse.UNTIL_BINDINGS_CHANGE : Answer.Reuse.NEVER);
    }

    @GetMapping("/{subject}/versions/{version}")
    Answer version(
            Caller caller,
            @PathVariable String subject,
            @PathVariable String version,
            @RequestParam(defaultValue = "false") boolean deleted,
            @RequestParam @Nullable String format) {
        int number = number(version);
        SubjectSnapshot found = of(caller, subject);
        SubjectVersion one = found.version(number, deleted);
        return Answer.of(answers.of(found.name(), one, format))
                .fetching(one.id(), subject)
                .reused(number == SubjectSnapshot.LATEST ? Answer.Reuse.NEVER : Answer.Reuse.UNTIL_SUBJECTS_CHANGE);
    }

    @GetMapping("/{subject}/versions/{version}/schema")
    Answer text(
            Caller caller,
            @PathVariable String subject,
            @PathVariable String version,
            @RequestParam(defaultValue = "false") boolean deleted,
            @RequestParam @Nullable String format) {
        int number = number(version);
        int id = of(caller, subject).version(number, deleted).id();
        return Answer.text(answers.text(schemas.get(id), format)).fetching(id, subject);
    }

    @GetMapping("/{subject}/versions/{version}/referencedby")
    Answer referencedBy(Caller caller, @PathVariable String subject, @PathVariable String version, Listing listing) {
        int number = number(version);
        SubjectSnapshot found = of(caller, subject);
        return Answer.of(listing.cut(
                found
                        .referrersOf(found.version(number, number != SubjectSnapshot.LATEST)
                                .number())
                        .stream()
                        .filter(referrer -> sight.sees(caller, referrer.subject()))
                        .map(Subject.Referrer::id)
                        .distinct()
                        .sorted()));
    }

    @DeleteMapping("/{subject}")
    Answer deleteSubject(
            Caller caller, @PathVariable String subject, @RequestParam(defaultValue = "false") boolean permanent) {
        return Answer.of(deletions.ofSubject(caller, SubjectName.parse(subject), permanent));
    }

    @DeleteMapping("/{subject}/versions/{version}")
    Answer deleteVersion(
            Caller caller,
            @PathVariable String subject,
            @PathVariable String version,
            @RequestParam(defaultValue = "false") boolean permanent) {
        return Answer.of(deletions.ofVersion(caller, SubjectName.parse(subject), number(version), permanent));
    }

    private SubjectSnapshot of(Caller caller, String subject) {
        return sight.of(caller, SubjectName.parse(subject));
    }
}
