package dev.forewarn.engine.wire.json;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The result of a search: a value, proof that there is none, or an uncertain answer that may have a value to try.
 *
 * @param doubt the keyword that made the answer uncertain
 */
record SearchResult(@Nullable JsonNode value, @Nullable String doubt) {
    static final SearchResult NONE = new SearchResult(null, null);

    static SearchResult found(JsonNode value) {
        return new SearchResult(value, null);
    }

    static SearchResult unknown(String doubt) {
        return new SearchResult(null, doubt);
    }

    /** The best that any of the attempts gives. Stops at the first certain value. */
    static <T> SearchResult first(Iterable<T> attempts, Function<T, SearchResult> attempt) {
        SearchResult best = NONE;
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

    SearchResult or(Supplier<SearchResult> alternative) {
        if (isCertain()) {
            return this;
        }
        SearchResult other = alternative.get();
        return isNone() || other.isCertain() || (value == null && other.value != null) ? other : this;
    }

    /** Marks a found value as uncertain. Proof that there is none stays certain, since an ignored keyword only excludes more. */
    SearchResult uncertainAbout(@Nullable String keyword) {
        return isNone() || doubt != null ? this : new SearchResult(value, keyword);
    }
}
