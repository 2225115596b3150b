package dev.forewarn.engine.wire.json;

import java.util.List;
import java.util.stream.Stream;

/** What a value of one kind must satisfy, with negation pushed down to single rules. */
sealed interface Formula {
    Formula TRUE = new All(List.of());
    Formula FALSE = new Any("", List.of());

    /** The value is, or is not, valid for a schema. */
    record Claim(SchemaNode schema, boolean valid) implements Formula {
        static Claim valid(SchemaNode schema) {
            return new Claim(schema, true);
        }

        static Claim invalid(SchemaNode schema) {
            return new Claim(schema, false);
        }

        Claim opposite() {
            return new Claim(schema, !valid);
        }
    }

    /** The value keeps, or breaks, a rule that has no alternatives. */
    record Fact(ValueRule rule, boolean kept) implements Formula {}

    record All(List<Formula> parts) implements Formula {}

    record Any(String keyword, List<Formula> options) implements Formula {}

    static Formula all(Stream<? extends Formula> parts) {
        List<Formula> kept =
                parts.<Formula>map(part -> part).filter(part -> part != TRUE).toList();
        if (kept.stream().anyMatch(part -> part == FALSE)) {
            return FALSE;
        }
        return kept.size() > 1 ? new All(kept) : kept.stream().findFirst().orElse(TRUE);
    }

    static Formula any(String keyword, Stream<? extends Formula> options) {
        List<Formula> kept = options.<Formula>map(option -> option)
                .filter(option -> option != FALSE)
                .toList();
        if (kept.stream().anyMatch(option -> option == TRUE)) {
            return TRUE;
        }
        return kept.size() > 1
                ? new Any(keyword, kept)
                : kept.stream().findFirst().orElse(FALSE);
    }
}
