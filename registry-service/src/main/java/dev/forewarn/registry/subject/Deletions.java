package dev.forewarn.registry.subject;

import dev.forewarn.events.Wording;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Major;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Deletes versions: softly first, and then for good. */
@Component
public class Deletions {
    private final Subjects subjects;
    private final Schemas schemas;
    private final Sight sight;

    Deletions(Subjects subjects, Schemas schemas, Sight sight) {
        this.subjects = subjects;
        this.schemas = schemas;
        this.sight = sight;
    }

    private record Deleted(List<Integer> versions) {}

    public List<Integer> ofSubject(Caller caller, SubjectName name, boolean permanent) {
        return delete(caller, name, permanent, subject -> {
            List<SubjectVersion> live = subject.versions(false);
            if (permanent && !live.isEmpty()) {
                throw Fault.SUBJECT_NOT_SOFT_DELETED.because(
                        "Subject '%s' was not deleted first before being permanently deleted.", name);
            }
            if (!permanent && live.isEmpty()) {
                throw Fault.SUBJECT_SOFT_DELETED.because(
                        "Subject '%s' was soft deleted. Set permanent=true to delete permanently.", name);
            }
            return permanent ? subject.all() : live;
        });
    }

    public int ofVersion(Caller caller, SubjectName name, int number, boolean permanent) {
        return delete(caller, name, permanent, subject -> {
                    SubjectVersion version = subject.version(number, permanent || number != SubjectSnapshot.LATEST);
                    if (permanent && !version.deleted()) {
                        throw Fault.VERSION_NOT_SOFT_DELETED.because(
                                "Subject '%s' version %d was not deleted first before being permanently deleted.",
                                name, version.number());
                    }
                    if (!permanent && version.deleted()) {
                        throw Fault.VERSION_SOFT_DELETED.because(
                                "Subject '%s' version %d was soft deleted. Set permanent=true to delete permanently.",
                                name, version.number());
                    }
                    return List.of(version);
                })
                .get(0);
    }

    private List<Integer> delete(
            Caller caller,
            SubjectName name,
            boolean permanent,
            Function<SubjectSnapshot, List<SubjectVersion>> chosen) {
        sight.of(caller, name).requireVersions(true);
        return subjects.decide(caller.actor(), name, Deleted.class, held -> {
                    held.requireOwner(caller, "delete from");
                    held.requireWritable();
                    held.state().requireVersions(true);
                    List<SubjectVersion> versions = chosen.apply(held.state());
                    versions.forEach(version -> requireUnused(held, version, versions));
                    List<Integer> numbers =
                            versions.stream().map(SubjectVersion::number).toList();
                    held.subject().delete(numbers, permanent);
                    if (!permanent) {
                        versions.forEach(version -> release(name, version));
                    } else if (versions.size() == held.state().all().size()) {
                        held.subject().configure(name, held.state().owner(), SubjectSettings.NONE);
                    }
                    return new Deleted(numbers);
                })
                .versions();
    }

    private static void requireUnused(Held held, SubjectVersion version, List<SubjectVersion> going) {
        for (Contract contract : held.bound()) {
            Optional<Major> major = version.majorOf(contract).filter(Major::live);
            // Without its latest version, a subject would send producers back to an older one.
            boolean latest = held.state()
                            .find(SubjectSnapshot.LATEST, false)
                            .filter(version::equals)
                            .isPresent()
                    && held.state().versions(false).size() > going.size();
            if (major.isPresent() || (latest && held.liveMajorOf(contract).isPresent())) {
                throw Fault.NOT_PERMITTED.because(
                        "Version %d of subject '%s' serves %s v%d, and cannot be deleted until that is retired. Start with: forewarn deprecate %s",
                        version.number(),
                        held.name(),
                        contract.id(),
                        major.or(() -> held.liveMajorOf(contract)).orElseThrow().number(),
                        contract.id());
            }
        }
        List<String> referrers = held.state().referrersOf(version.number()).stream()
                .filter(referrer -> !referrer.subject().equals(held.name())
                        || going.stream().noneMatch(too -> too.number() == referrer.version()))
                .map(referrer -> "version %d of '%s'".formatted(referrer.version(), referrer.subject()))
                .sorted()
                .toList();
        if (!referrers.isEmpty()) {
            throw Fault.STILL_REFERENCED.because(
                    "Version %d of subject '%s' is referred to by %s. Delete that first.",
                    version.number(), held.name(), Wording.list(referrers));
        }
    }

    private void release(SubjectName name, SubjectVersion version) {
        schemas.get(version.id())
                .references()
                .forEach(reference -> subjects.load(reference.subject())
                        .noteReferrer(
                                reference.version(),
                                new Subject.Referrer(name, version.number(), version.id()),
                                false));
    }
}
