package dev.forewarn.registry.ccompat;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.forewarn.platform.view.LogTail;
import dev.forewarn.registry.subject.CacheInvalidation;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Caches the responses that clients ask for again and again, by the exact bytes of their request. */
final class ResponseCache {
    private static final long MOST_BYTES = 48L * 1024 * 1024;

    private final Map<ConfluentResponse.Reuse, LogTail.Watch> watches = new EnumMap<>(ConfluentResponse.Reuse.class);
    private final Cache<Key, Entry> known = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .weigher((Key key, Entry answer) ->
                    400 + key.size() + answer.answer().body().length)
            .build();

    record Key(String method, String path, @Nullable String query, ByteBuffer body) {
        int size() {
            return path.length() + (query == null ? 0 : query.length()) + body.capacity();
        }
    }

    private record Entry(ConfluentResponse answer, LogTail.Watch watch, long changes) {}

    ResponseCache(LogTail tail) {
        watches.put(ConfluentResponse.Reuse.UNTIL_PURGED, tail.watch(CacheInvalidation::schemas));
        watches.put(ConfluentResponse.Reuse.UNTIL_SUBJECTS_CHANGE, tail.watch(CacheInvalidation::lookUps));
        watches.put(
                ConfluentResponse.Reuse.UNTIL_BINDINGS_CHANGE,
                tail.watch(event -> CacheInvalidation.lookUps(event) || CacheInvalidation.bindings(event)));
    }

    @Nullable
    ConfluentResponse get(Key key) {
        Entry earlier = known.getIfPresent(key);
        return earlier != null && earlier.watch().noneSince(earlier.changes()) ? earlier.answer() : null;
    }

    /** Computes a response, and caches it if it may be reused. An event during the computation invalidates it. */
    ConfluentResponse compute(Key key, Supplier<ConfluentResponse> work) {
        Map<ConfluentResponse.Reuse, Long> counts = new EnumMap<>(ConfluentResponse.Reuse.class);
        watches.forEach((reuse, watch) -> counts.put(reuse, watch.count()));
        ConfluentResponse answer = work.get();
        LogTail.Watch watch = watches.get(answer.reuse());
        if (watch != null) {
            known.put(key, new Entry(answer, watch, requireNonNull(counts.get(answer.reuse()))));
        }
        return answer;
    }
}
