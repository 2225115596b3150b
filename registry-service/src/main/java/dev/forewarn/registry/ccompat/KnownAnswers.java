package dev.forewarn.registry.ccompat;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.forewarn.platform.view.LogTail;
import dev.forewarn.registry.subject.Outdating;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The answers that clients ask for again and again, by the very bytes of their request. */
final class KnownAnswers {
    private static final long MOST_BYTES = 48L * 1024 * 1024;

    private final Map<Answer.Reuse, LogTail.Watch> watches = new EnumMap<>(Answer.Reuse.class);
    private final Cache<Question, Known> known = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .weigher((Question question, Known answer) ->
                    400 + question.size() + answer.answer().body().length)
            .build();

    record Question(String method, String path, @Nullable String query, ByteBuffer body) {
        int size() {
            return path.length() + (query == null ? 0 : query.length()) + body.capacity();
        }
    }

    private record Known(Answer answer, LogTail.Watch watch, long changes) {}

    KnownAnswers(LogTail tail) {
        watches.put(Answer.Reuse.UNTIL_PURGED, tail.watch(Outdating::schemas));
        watches.put(Answer.Reuse.UNTIL_SUBJECTS_CHANGE, tail.watch(Outdating::lookUps));
        watches.put(
                Answer.Reuse.UNTIL_BINDINGS_CHANGE,
                tail.watch(event -> Outdating.lookUps(event) || Outdating.bindings(event)));
    }

    @Nullable
    Answer to(Question question) {
        Known earlier = known.getIfPresent(question);
        return earlier != null && earlier.watch().noneSince(earlier.changes()) ? earlier.answer() : null;
    }

    /** Works an answer out, and keeps it if it may be given again. An event that comes meanwhile outdates it. */
    Answer keep(Question question, Supplier<Answer> work) {
        Map<Answer.Reuse, Long> counts = new EnumMap<>(Answer.Reuse.class);
        watches.forEach((reuse, watch) -> counts.put(reuse, watch.count()));
        Answer answer = work.get();
        LogTail.Watch watch = watches.get(answer.reuse());
        if (watch != null) {
            known.put(question, new Known(answer, watch, requireNonNull(counts.get(answer.reuse()))));
        }
        return answer;
    }
}
