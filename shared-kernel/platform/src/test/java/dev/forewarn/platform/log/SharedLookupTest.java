package dev.forewarn.platform.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.MongoTimeoutException;
import dev.forewarn.platform.view.RealTimeWait;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedLookupTest {
    private final BlockingQueue<Query> sent = new LinkedBlockingQueue<>();
    private final SharedLookup patient = new SharedLookup(this::send, Duration.ofDays(1));

    private record Query(Set<String> keys, CompletableFuture<Set<String>> answer) {}

    @Test
    void thoseWhoAskDuringAQueryShareTheNextAndNeverGetItsOlderAnswer() throws InterruptedException {
        CompletableFuture<Boolean> early = ask(patient, "a");
        Query first = sent.take();
        CompletableFuture<Boolean> same = ask(patient, "a");
        CompletableFuture<Boolean> other = ask(patient, "b");

        first.answer().complete(Set.of());
        Query second = sent.take();
        second.answer().complete(Set.of("a"));

        assertThat(second.keys()).containsExactlyInAnyOrder("a", "b");
        assertThat(early.join()).isFalse();
        assertThat(same.join()).isTrue();
        assertThat(other.join()).isFalse();
        assertThat(sent).isEmpty();
    }

    @Test
    void aFailureReachesAllWhoShareTheQueryAndNobodyAfter() throws InterruptedException {
        CompletableFuture<Boolean> early = ask(patient, "a");
        Query first = sent.take();
        CompletableFuture<Boolean> sender = ask(patient, "b");
        CompletableFuture<Boolean> sharer = ask(patient, "c");
        first.answer().complete(Set.of("a"));
        Query failing = sent.take();
        CompletableFuture<Boolean> late = ask(patient, "d");

        MongoTimeoutException away = new MongoTimeoutException("No primary");
        failing.answer().completeExceptionally(away);
        sent.take().answer().complete(Set.of("d"));

        assertThat(early.join()).isTrue();
        assertThat(failureOf(sender)).isSameAs(away);
        assertThat(failureOf(sharer)).isSameAs(away);
        assertThat(late.join()).isTrue();
    }

    @Test
    void aQueryThatIsStuckDoesNotHoldUpTheNext() throws InterruptedException {
        SharedLookup impatient = new SharedLookup(this::send, Duration.ofMillis(1));
        CompletableFuture<Boolean> early = ask(impatient, "a");
        Query stuck = sent.take();
        CompletableFuture<Boolean> late = ask(impatient, "b");

        sent.take().answer().complete(Set.of("b"));

        assertThat(late.join()).isTrue();
        assertThat(early).isNotDone();
        stuck.answer().complete(Set.of());
    }

    private Set<String> send(Set<String> keys) {
        Query query = new Query(Set.copyOf(keys), new CompletableFuture<>());
        sent.add(query);
        if (failureOf(query.answer()) instanceof RuntimeException failure) {
            throw failure;
        }
        return query.answer().join();
    }

    /** Returns once the caller waits for something. */
    private static CompletableFuture<Boolean> ask(SharedLookup lookup, String key) {
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        Thread caller = new Thread(() -> {
            try {
                answer.complete(lookup.taken(key));
            } catch (RuntimeException failure) {
                answer.completeExceptionally(failure);
            }
        });
        caller.start();
        assertThat(RealTimeWait.await(Duration.ofSeconds(30), () -> caller.getState() == Thread.State.WAITING))
                .isTrue();
        return answer;
    }

    private static Throwable failureOf(CompletableFuture<?> call) {
        return call.handle((answer, failure) -> failure).join();
    }
}
