package dev.forewarn.client;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Tells a producer whether it must still emit a deprecated field.
 *
 * <pre>{@code
 * FieldSwitch customerId = FieldSwitch.watch(forewarn, "orders", 1, "customer_id");
 * if (customerId.mustEmit()) {
 *     order.put("customer_id", buyer);
 * }
 * }</pre>
 *
 * <p>It asks the server in the background. It says "emit" until the first answer, and keeps its last answer while the
 * server cannot be reached.
 */
public final class FieldSwitch implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(FieldSwitch.class.getName());
    private static final Duration USUAL_INTERVAL = Duration.ofSeconds(30);

    private final FieldNeed need;
    private final ScheduledExecutorService thread = Background.thread("forewarn-field-switch");
    private volatile boolean emit = true;
    private boolean answered = true;

    private FieldSwitch(FieldNeed need) {
        this.need = need;
    }

    /**
     * @param major the one that the producer writes; if another replaces it in place, the switch follows
     * @param field its path, with or without the model
     */
    public static FieldSwitch watch(Forewarn forewarn, String contract, int major, String field) {
        return watch(forewarn, contract, major, field, USUAL_INTERVAL);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public static FieldSwitch watch(Forewarn forewarn, String contract, int major, String field, Duration interval) {
        FieldSwitch watched = new FieldSwitch(new FieldNeed(forewarn.contracts(), contract, major, field));
        watched.thread.scheduleWithFixedDelay(watched::refresh, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
        return watched;
    }

    /** Answers from memory, so it can be called for each message. */
    public boolean mustEmit() {
        return emit;
    }

    /** Asks the server now and waits for it, as a producer may want to at its start. Returns true if the server answered. */
    public synchronized boolean refresh() {
        try {
            emit = need.ask();
            answered = true;
        } catch (RuntimeException e) {
            if (answered && !thread.isShutdown()) {
                LOG.log(Level.WARNING, "The switch for {0} stays {1}: {2}", need, emit ? "on" : "off", e.getMessage());
            }
            answered = false;
        }
        return answered;
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
