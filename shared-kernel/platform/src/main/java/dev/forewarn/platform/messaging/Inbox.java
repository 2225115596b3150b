package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.MongoException;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.PublishedEvent;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.log.Correlation;
import dev.forewarn.platform.log.LogUnavailableException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands other services' events to this service's handlers: each event once, and each contract's events in order. A
 * repeat is dropped. So is a message after a gap, which {@link SignalHandler} asks its source to send again. A contract
 * with many messages at once has them moved to the {@link Backlog}.
 */
final class Inbox {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

    /** A contract with more messages than this in one batch would hold the others up. */
    private static final int MOST_AT_ONCE = 10;

    /** How long the inbox works on the backlog before it takes new messages again. */
    private static final Duration BACKLOG_TURN = Duration.ofMillis(50);

    private final Map<String, List<EventHandler<?>>> handlers;
    private final List<MessageObserver> observers;
    private final InboxProgress progress;
    private final Backlog backlog;
    private final ParkedMessages parkedMessages;
    private final Host host;

    Inbox(
            List<EventHandler<?>> handlers,
            List<MessageObserver> observers,
            InboxProgress progress,
            Backlog backlog,
            ParkedMessages parkedMessages,
            Host host) {
        this.handlers = handlers.stream()
                .collect(Collectors.groupingBy(handler -> handler.type().getSimpleName()));
        this.observers = observers;
        this.progress = progress;
        this.backlog = backlog;
        this.parkedMessages = parkedMessages;
        this.host = host;
    }

    /** Handles messages from one service. It throws if the database is down, and must then be given them again. */
    void receive(ServiceName source, List<Envelope> messages) {
        observers.forEach(observer -> observer.observe(messages));
        InboxProgress.Position position = progress.of(source);
        List<Envelope> due = new ArrayList<>();
        long last = position.handled();
        for (Envelope message : messages) {
            if (message.number() == last + 1) {
                last++;
                if (handlers.containsKey(message.type()) && !position.ahead().contains(last)) {
                    due.add(message);
                }
            }
        }
        moveFloodsToBacklog(due);
        NavigableSet<Long> done = new ConcurrentSkipListSet<>(position.ahead());
        if (!due.isEmpty()) {
            takeInRounds(source, due, last, done);
        } else if (last > position.handled()) {
            progress.handled(source, last, done);
        }
    }

    /** Gives each contract in the backlog one turn. Returns true if another turn is needed. */
    boolean workOnBacklog() {
        Set<String> queues = backlog.queues();
        if (queues.isEmpty()) {
            return false;
        }
        // A page waits until the inbox's position has passed it. Before that, its messages may arrive again.
        List<Backlog.Page> pages = queues.stream()
                .sorted()
                .flatMap(queue -> backlog.firstPage(queue).stream()
                        .filter(page -> page.last()
                                <= progress.of(ParkedMessages.sourceOf(queue)).handled()))
                .toList();
        Set<String> blocked = new ConcurrentSkipListSet<>(parkedMessages.queues());
        Instant until = host.now().plus(BACKLOG_TURN);
        host.together(pages, page -> workOn(page, blocked, until));
        return !pages.isEmpty();
    }

    private void workOn(Backlog.Page page, Set<String> blocked, Instant until) {
        Envelope first = page.messages().get(0);
        List<Envelope> alike = page.messages().stream()
                .takeWhile(message -> message.type().equals(first.type())
                        && Objects.equals(message.correlationId(), first.correlationId()))
                .toList();
        if (alike.size() > 1 && !blocked.contains(ParkedMessages.queueOf(first)) && handleTogether(alike)) {
            backlog.passed(page, alike.get(alike.size() - 1));
            return;
        }
        for (Envelope message : page.messages()) {
            take(message, blocked);
            backlog.passed(page, message);
            if (host.now().isAfter(until)) {
                return;
            }
        }
    }

    /** Handles messages of one type at once. Returns false if they must go one by one, as after a failure. */
    private boolean handleTogether(List<Envelope> alike) {
        Envelope first = alike.get(0);
        List<EventHandler<?>> interested = handlers.getOrDefault(first.type(), List.of());
        if (interested.stream().anyMatch(handler -> handler.onSeveral() == null)) {
            return false;
        }
        try (Correlation.Scope ignored = Correlation.enter(requireNonNullElse(first.correlationId(), first.id()))) {
            interested.forEach(handler -> handler.runOnSeveral(alike));
            alike.forEach(TrafficLog::handled);
            return true;
        } catch (MongoException | LogUnavailableException databaseAway) {
            throw databaseAway;
        } catch (RuntimeException failure) {
            LOG.debug("Could not handle the messages from {} on together", first.id(), failure);
            return false;
        }
    }

    private void moveFloodsToBacklog(List<Envelope> due) {
        Set<String> busy = due.isEmpty() ? Set.of() : backlog.queues();
        due.stream()
                .filter(message -> message.contract() != null)
                .collect(Collectors.groupingBy(ParkedMessages::queueOf, TreeMap::new, Collectors.toList()))
                .forEach((queue, messages) -> {
                    if (messages.size() > MOST_AT_ONCE || busy.contains(queue)) {
                        backlog.add(queue, messages);
                        due.removeIf(message -> queue.equals(ParkedMessages.queueOf(message)));
                    }
                });
    }

    /** Stores progress after each round, even a failed one, so a crash repeats at most one message per contract. */
    private void takeInRounds(ServiceName source, List<Envelope> due, long last, NavigableSet<Long> done) {
        Set<String> blocked = new ConcurrentSkipListSet<>(parkedMessages.queues());
        for (List<Envelope> round : ParallelBatches.of(due)) {
            try {
                host.together(round, message -> {
                    take(message, blocked);
                    done.add(message.number());
                });
            } finally {
                progress.handled(source, firstOpen(due, done).orElse(last + 1) - 1, done);
            }
        }
    }

    private static Optional<Long> firstOpen(List<Envelope> due, Set<Long> done) {
        return due.stream()
                .map(Envelope::number)
                .filter(number -> !done.contains(number))
                .findFirst();
    }

    private void take(Envelope message, Set<String> blocked) {
        if (blocked.contains(ParkedMessages.queueOf(message))) {
            parkedMessages.park(message, "It waits behind an earlier message");
        } else if (!handle(message)) {
            blocked.add(ParkedMessages.queueOf(message));
        }
    }

    /** Returns true if an operator has asked for the parked messages to be retried now. */
    boolean retryAsked() {
        return parkedMessages.retries().open();
    }

    void retryParked() {
        ParkedMessages.Retries retries = parkedMessages.retries();
        for (String queue : parkedMessages.queues()) {
            for (Envelope message : parkedMessages.waitingIn(queue)) {
                if (!handle(message)) {
                    break;
                }
                parkedMessages.release(message);
            }
        }
        if (retries.open()) {
            parkedMessages.retried(retries.asked());
        }
    }

    /** Runs the handlers of a message. If one fails, this parks the message and returns false. */
    private boolean handle(Envelope message) {
        try (Correlation.Scope ignored = Correlation.enter(requireNonNullElse(message.correlationId(), message.id()))) {
            return handleOrPark(message);
        }
    }

    private boolean handleOrPark(Envelope message) {
        try {
            PublishedEvent event = message.event().orElseThrow();
            handlers.getOrDefault(message.type(), List.of()).forEach(handler -> handler.run(event, message));
            TrafficLog.handled(message);
            return true;
        } catch (MongoException | LogUnavailableException databaseAway) {
            throw databaseAway;
        } catch (RuntimeException failure) {
            LOG.warn("Parked {} ({})", message.id(), message.type(), failure);
            parkedMessages.park(message, failure.toString());
            return false;
        }
    }
}
