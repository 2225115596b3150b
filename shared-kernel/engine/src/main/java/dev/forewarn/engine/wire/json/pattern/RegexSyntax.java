package dev.forewarn.engine.wire.json.pattern;

import java.util.List;

/** A parsed regular expression. */
sealed interface RegexSyntax {

    record Chars(CharSet set) implements RegexSyntax {}

    record Sequence(List<RegexSyntax> parts) implements RegexSyntax {}

    record Choice(List<RegexSyntax> options) implements RegexSyntax {}

    /** {@code max} is {@link Integer#MAX_VALUE} where there is no limit. */
    record Repeat(RegexSyntax body, int min, int max) implements RegexSyntax {}

    record Ahead(RegexSyntax body, boolean negated) implements RegexSyntax {}

    enum Assertion implements RegexSyntax {
        START,
        END,
        /** A look behind or a word boundary. */
        CONDITION,
        BACK_REFERENCE
    }

    /** Whether this matches by its own characters alone, wherever it stands. */
    default boolean isPlain() {
        if (this instanceof Sequence sequence) {
            return sequence.parts().stream().allMatch(RegexSyntax::isPlain);
        }
        if (this instanceof Choice choice) {
            return choice.options().stream().allMatch(RegexSyntax::isPlain);
        }
        return this instanceof Repeat repeat ? repeat.body().isPlain() : this instanceof Chars;
    }
}
