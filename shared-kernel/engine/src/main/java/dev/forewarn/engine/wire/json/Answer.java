package dev.forewarn.engine.wire.json;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a search came to: a value, proof that there is none, or a doubt, perhaps with a value that is worth a try.
 *
 * @param doubt the keyword that stood in the way of certainty
 */
record Answer(@Nullable JsonNode value, @Nullable String doubt) {
    static final Answer NONE = new Answer(null, null);

    static Answer found(JsonNode value) {
        return new Answer(value, null);
    }

    static Answer unknown(String doubt) {
        return new Answer(null, doubt);
    }

    /** The best that any of the attempts gives. Stops at the first certain value. */
    static <T> Answer first(Iterable<T> attempts, Function<T, Answer> attempt) {
        Answer best = NONE;
        for (T each : attempts) {
            best = best.or(() -> attempt.apply(each));
            if (best.isCertain()) {
                break;
            }
        }
        return best;
    }

    boolean isNone() {
        return value == null && doubt == null;
    }

    boolean isCertain() {
        return value != null && doubt == null;
    }

    Answer or(Supplier<Answer> alternative) {
        if (isCertain()) {
            return this;
        }
        Answer other = alternative.get();
        return isNone() || other.isCertain() || (value == null && other.value != null) ? other : this;
    }

    /** Proof that there is no value stands: a condition that was left out could only have taken more away. */
    Answer doubting(@Nullable String keyword) {
        return isNone() || doubt != null ? this : new Answer(value, keyword);
    }
}
