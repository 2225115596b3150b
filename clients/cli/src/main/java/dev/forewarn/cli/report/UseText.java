package dev.forewarn.cli.report;

import dev.forewarn.events.Wording;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a consumer uses, in words. */
public final class UseText {
    private UseText() {}

    public static String of(List<Integer> majors, @Nullable List<String> fields) {
        return majors(majors) + ": " + fields(fields);
    }

    public static String majors(List<Integer> majors) {
        return majors.stream().map(major -> "v" + major).collect(Collectors.joining(" and "));
    }

    /** @param fields null if the consumer uses all fields */
    public static String fields(@Nullable List<String> fields) {
        if (fields == null) {
            return "all fields";
        }
        return fields.isEmpty() ? "no field" : Wording.list(fields);
    }
}
