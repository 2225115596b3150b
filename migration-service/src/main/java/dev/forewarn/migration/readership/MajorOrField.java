package dev.forewarn.migration.readership;

import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ContractId;
import org.jspecify.annotations.Nullable;

/**
 * What is read, deprecated or retired: a major, or one field of it.
 *
 * @param field its full path; none for the whole major
 */
public record MajorOrField(
        ContractId contract, int major, @Nullable String field) {

    public MajorOrField wholeMajor() {
        return new MajorOrField(contract, major, null);
    }

    /** Names it among the targets of its contract. */
    String key() {
        return field == null ? String.valueOf(major) : major + " " + field;
    }

    @Override
    public String toString() {
        return Wording.target(contract, major, field);
    }
}
