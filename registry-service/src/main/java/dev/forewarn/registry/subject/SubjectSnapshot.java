package dev.forewarn.registry.subject;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable copy of a subject's state.
 *
 * @param settings its own, without inherited ones
 * @param all its versions, lowest first, with those that are soft-deleted
 * @param namedBy the contracts that name it, whoever owns them
 */
public record SubjectSnapshot(
        SubjectName name,
        @Nullable TeamId owner,
        SubjectSettings settings,
        List<SubjectVersion> all,
        Map<Integer, Set<Subject.Referrer>> referrers,
        List<ContractId> namedBy) {
    /** Stands for the highest version. */
    public static final int LATEST = -1;

    static SubjectSnapshot blank(SubjectName name) {
        return new SubjectSnapshot(name, null, SubjectSettings.NONE, List.of(), Map.of(), List.of());
    }

    public List<SubjectVersion> versions(boolean deleted) {
        return deleted
                ? all
                : all.stream().filter(version -> !version.deleted()).toList();
    }

    /** As {@link #versions}, but refuses with "subject not found" if there are none. */
    public List<SubjectVersion> requireVersions(boolean deleted) {
        List<SubjectVersion> versions = versions(deleted);
        if (versions.isEmpty()) {
            throw ConfluentError.NO_SUBJECT.because("Subject '%s' not found.", name);
        }
        return versions;
    }

    public Optional<SubjectVersion> find(int number, boolean deleted) {
        return versions(deleted).stream()
                .filter(version -> number == LATEST || version.number() == number)
                .reduce((lower, higher) -> higher);
    }

    public SubjectVersion version(int number, boolean deleted) {
        requireVersions(deleted);
        return find(number, deleted).orElseThrow(() -> noVersion(number));
    }

    public Set<Subject.Referrer> referrersOf(int version) {
        return referrers.getOrDefault(version, Set.of());
    }

    Refusal noVersion(int number) {
        return ConfluentError.NO_VERSION.because("Version %d of subject '%s' not found.", number, name);
    }

    /** Soft-deleted versions keep their numbers. */
    int highestNumber() {
        return all.isEmpty() ? 0 : all.get(all.size() - 1).number();
    }
}
