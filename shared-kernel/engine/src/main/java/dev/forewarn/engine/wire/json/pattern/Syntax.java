package dev.forewarn.engine.wire.json.pattern;

import java.util.List;

/** A parsed regular expression. */
sealed interface Syntax {

    record Chars(CharSet set) implements Syntax {}

    record Sequence(List<Syntax> parts) implements Syntax {}

    record Choice(List<Syntax> options) implements Syntax {}

    /** {@code max} is {@link Integer#MAX_VALUE} where there is no limit. */
    record Repeat(Syntax body, int min, int max) implements Syntax {}

    record Ahead(Syntax body, boolean negated) implements Syntax {}

    enum Mark implements Syntax {
        START,
        END,
        /** A look behind or a word boundary. */
        CONDITION,
        BACK_REFERENCE
    }

    /** Whether this matches by its own characters alone, wherever it stands. */
    default boolean isPlain() {
        if (this instanceof Sequence sequence) {
            return sequence.parts().stream().allMatch(Syntax::isPlain);
        }
        if (this instanceof Choice choice) {
            return choice.options().stream().allMatch(Syntax::isPlain);
        }
        return this instanceof Repeat repeat ? repeat.body().isPlain() : this instanceof Chars;
    }
}
