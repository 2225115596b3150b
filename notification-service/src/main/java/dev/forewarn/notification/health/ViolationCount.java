package dev.forewarn.notification.health;

import dev.forewarn.events.Wording;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How often one rule was broken.
 *
 * @param field null for a rule on the whole record
 * @param message what the rule demands; never a value of the data
 */
record ViolationCount(
        @NotBlank @Size(max = 300) String rule,
        @Size(max = 300) @Nullable String field,
        @NotNull Level severity,

        @NotNull @PositiveOrZero @Max(Observation.MOST_RECORDS)
        Long count,

        @Size(max = 300) @Nullable String message) {

    private static final int MOST_RULES_KEPT = 100;
    private static final Comparator<ViolationCount> MOST_SEVERE_FIRST = Comparator.comparing(ViolationCount::severity)
            .thenComparing(ViolationCount::count)
            .reversed()
            .thenComparing(ViolationCount::rule);

    enum Level {
        WARNING,
        ERROR,
        CRITICAL
    }

    /** Sums the counts by rule, most severe first. Beyond a hundred, the rest of each severity count as one. */
    static List<ViolationCount> summed(Stream<ViolationCount> all) {
        List<ViolationCount> byRule = sum(all.filter(one -> one.count > 0));
        return sum(Stream.concat(
                byRule.stream().limit(MOST_RULES_KEPT),
                byRule.stream()
                        .skip(MOST_RULES_KEPT)
                        .map(one -> new ViolationCount("other rules", null, one.severity, one.count, null))));
    }

    static List<ViolationCount> of(Level severity, List<ViolationCount> all) {
        return all.stream().filter(one -> one.severity == severity).toList();
    }

    static long total(List<ViolationCount> all) {
        return all.stream().mapToLong(ViolationCount::count).sum();
    }

    /** Returns the fields with violations, or null if a violation concerns the whole record or the list is empty. */
    static @Nullable List<String> fields(List<ViolationCount> all) {
        return all.isEmpty() || all.stream().anyMatch(one -> one.field == null)
                ? null
                : all.stream().map(ViolationCount::field).distinct().sorted().toList();
    }

    /** Lists the rules after a colon, to end a sentence. It is empty for an empty list. */
    static String listed(List<ViolationCount> all) {
        return all.isEmpty() ? "" : ": " + Wording.list(all, "; ");
    }

    private static List<ViolationCount> sum(Stream<ViolationCount> all) {
        return all
                .collect(Collectors.toMap(
                        one -> Arrays.asList(one.rule, one.field, one.severity),
                        one -> one,
                        (old, next) -> new ViolationCount(
                                old.rule, old.field, old.severity, old.count + next.count, next.message)))
                .values()
                .stream()
                .sorted(MOST_SEVERE_FIRST)
                .toList();
    }

    @Override
    public String toString() {
        String what = message == null ? rule : message;
        return "%s (%s)"
                .formatted(field == null || what.startsWith(field) ? what : field + " " + what, Wording.number(count));
    }
}
