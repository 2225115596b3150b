package dev.forewarn.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.forewarn.notification.notice.Notices;
import dev.forewarn.notification.sender.ChannelType;
import dev.forewarn.notification.sender.OutgoingMessage;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.Sweep;
import dev.forewarn.platform.view.RealTimeWait;
import dev.forewarn.platform.view.StartupPhases;
import dev.forewarn.platform.view.ViewStore;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Sends the deliveries that are due. Each lane with work has its own thread, so a dead endpoint delays no other. */
@Component
class DeliveryWorker implements Sweep, SmartLifecycle {
    private static final Duration TO_FINISH = Duration.ofSeconds(5);

    private final Outbox outbox;
    private final DeliveryLeases leases;
    private final DeliveryAttempts attempts;
    private final Notices notices;
    private final Decisions decisions;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "courier");
        thread.setDaemon(true);
        return thread;
    });

    /** The lanes that have a thread, each with whether it was woken again since its round began. */
    private final Map<String, Boolean> busy = new HashMap<>();

    private volatile boolean running;

    DeliveryWorker(
            Outbox outbox, DeliveryLeases leases, DeliveryAttempts attempts, Notices notices, Decisions decisions) {
        this.outbox = outbox;
        this.leases = leases;
        this.attempts = attempts;
        this.notices = notices;
        this.decisions = decisions;
    }

    @Override
    public void sweep() {
        outbox.lanesDue(decisions.now()).forEach(this::wake);
    }

    @Override
    public boolean mayHaveWorkBy(Instant time) {
        return !outbox.lanesDue(time).isEmpty();
    }

    synchronized void wake(String lane) {
        if (running && busy.put(lane, true) == null) {
            threads.execute(() -> {
                while (wanted(lane)) {
                    Sweep.each(List.of(lane), this::drain);
                }
            });
        }
    }

    private synchronized boolean wanted(String lane) {
        if (running && busy.replace(lane, true, false)) {
            return true;
        }
        busy.remove(lane);
        return false;
    }

    private void drain(String lane) {
        if (!leases.paused(lane, decisions.now())) {
            Sweep.each(outbox.dueIn(lane, decisions.now()), delivery -> {
                if (running && !leases.paused(lane, decisions.now())) {
                    leases.withLease(delivery.id(), () -> sendIfStillDue(delivery.id()));
                }
            });
        }
    }

    private Delivery sendIfStillDue(String id) {
        Delivery delivery = outbox.find(id).orElseThrow();
        if (!delivery.due(decisions.now())) {
            return delivery;
        }
        if (delivery.route().type() != ChannelType.PAGERDUTY) {
            return attempts.sendDue(delivery);
        }
        if (delivery.message().resolved()) {
            return triggerIsDue(delivery) ? delivery : attempts.sendDue(delivery);
        }
        return whyNeedless(delivery)
                .map(why -> {
                    Delivery needless = delivery.ended(DeliveryState.SKIPPED, why);
                    outbox.save(needless);
                    return needless;
                })
                .orElseGet(() -> attempts.sendDue(delivery));
    }

    /** A resolve waits for its trigger, which another replica may be sending, or the page would stay open. */
    private boolean triggerIsDue(Delivery resolve) {
        return outbox.all(ViewStore.where("notice", resolve.message().notice())).stream()
                .anyMatch(page -> page.route().lane().equals(resolve.route().lane())
                        && !page.message().resolved()
                        && page.due(decisions.now()));
    }

    /** Returns why a page need not be sent. An incident's first attempt is always made, for the pager's history. */
    private Optional<String> whyNeedless(Delivery page) {
        OutgoingMessage message = page.message();
        if (message.kind().takesAnswer() && !notices.awaitsAnswer(requireNonNull(message.notice()))) {
            return Optional.of("The notice needs no more answer.");
        }
        boolean over =
                message.incident() != null && page.failures() > 0 && notices.closed(requireNonNull(message.notice()));
        return over ? Optional.of("The incident is over.") : Optional.empty();
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        synchronized (this) {
            running = false;
            threads.shutdown();
        }
        RealTimeWait.await(TO_FINISH, threads::isTerminated);
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return StartupPhases.VIEWS - 1;
    }
}
