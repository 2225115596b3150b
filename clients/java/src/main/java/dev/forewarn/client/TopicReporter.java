package dev.forewarn.client;

import static java.util.Objects.requireNonNull;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers one consumer's reads by topic, and sends them in the background. What it holds grows only with topics. */
final class TopicReporter implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(TopicReporter.class.getName());
    private static final Duration LAST_REPORT_PATIENCE = Duration.ofSeconds(1);

    private final Map<String, Unsent> unsent = new ConcurrentHashMap<>();
    private final ScheduledExecutorService thread = Background.thread("forewarn-reads");
    private final Supplier<Reads> connect;
    private final String consumer;
    private final @Nullable List<String> fields;
    private @Nullable Reads reads;
    private @Nullable String lastComplaint;

    /** @param late whether these reads missed a report. Only late reads are sent with a time, because the server's clock is more reliable. */
    private record Unsent(long count, Instant last, boolean late) {
        Unsent then(Unsent newer) {
            return new Unsent(count + newer.count, newer.last, newer.late);
        }
    }

    private TopicReporter(Supplier<Reads> connect, String consumer, @Nullable List<String> fields) {
        this.connect = connect;
        this.consumer = consumer;
        this.fields = fields;
    }

    /** @param connect is called in the background, as making an HTTP client takes a while */
    @SuppressWarnings("FutureReturnValueIgnored")
    static TopicReporter start(
            Supplier<Reads> connect, String consumer, @Nullable List<String> fields, Duration interval) {
        if (interval.toMillis() < 1) {
            throw new IllegalArgumentException(ReadInterceptor.INTERVAL_MS + " must be at least 1");
        }
        TopicReporter reporter = new TopicReporter(connect, consumer, fields);
        reporter.thread.scheduleWithFixedDelay(reporter::send, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
        return reporter;
    }

    void add(String topic, int count) {
        if (count > 0) {
            unsent.merge(topic, new Unsent(count, Instant.now(), false), Unsent::then);
        }
    }

    /** Gives the last report a second, so that a short job is seen too. */
    @Override
    public void close() {
        if (thread.isShutdown()) {
            return;
        }
        thread.execute(this::send);
        thread.shutdown();
        try {
            if (!thread.awaitTermination(LAST_REPORT_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.log(Level.DEBUG, "The last report goes on in the background");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void send() {
        Map<String, Unsent> taken = new HashMap<>();
        unsent.keySet().forEach(topic -> taken.put(topic, requireNonNull(unsent.remove(topic))));
        try {
            if (reads == null) {
                reads = connect.get();
            }
            if (!taken.isEmpty()) {
                Reads.Report report =
                        reads.report(taken.entrySet().stream().map(this::asRead).toList());
                complain(
                        report.rejected().isEmpty()
                                ? null
                                : report.rejected().get(0).detail());
            }
        } catch (RuntimeException e) {
            taken.forEach((topic, old) ->
                    unsent.merge(topic, new Unsent(old.count(), old.last(), true), (newer, kept) -> kept.then(newer)));
            complain(e.getMessage());
        }
    }

    private Reads.Read asRead(Map.Entry<String, Unsent> topic) {
        Unsent read = topic.getValue();
        return new Reads.Read(
                null,
                null,
                "topic:" + topic.getKey(),
                consumer,
                null,
                fields,
                read.late() ? read.last() : null,
                read.count());
    }

    private void complain(@Nullable String complaint) {
        if (complaint != null && !complaint.equals(lastComplaint)) {
            LOG.log(Level.WARNING, "The reads of {0} did not reach Forewarn: {1}", consumer, complaint);
        }
        lastComplaint = complaint;
    }
}
