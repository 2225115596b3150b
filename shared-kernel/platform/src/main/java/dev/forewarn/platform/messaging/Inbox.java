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

    private final Map<String, List<EventHandler<?>>> reactions;
    private final List<MessageObserver> observers;
    private final InboxProgress progress;
    private final Backlog backlog;
    private final ParkedMessages parking;
    private final Host host;

    Inbox(
            List<EventHandler<?>> reactions,
            List<MessageObserver> observers,
            InboxProgress progress,
            Backlog backlog,
            ParkedMessages parking,
            Host host) {
        this.reactions = reactions.stream()
                .collect(Collectors.groupingBy(reaction -> reaction.type().getSimpleName()));
        this.observers = observers;
        this.progress = progress;
        this.backlog = backlog;
        this.parking = parking;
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
                if (reactions.containsKey(message.type()) && !position.ahead().contains(last)) {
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
        Set<String> lines = backlog.lines();
        if (lines.isEmpty()) {
            return false;
        }
        // A page waits until the inbox's position has passed it. Before that, its messages may arrive again.
        List<Backlog.Page> pages = lines.stream()
                .sorted()
                .flatMap(line -> backlog.firstPage(line).stream()
                        .filter(page -> page.last()
                                <= progress.of(ParkedMessages.sourceOf(line)).handled()))
                .toList();
        Set<String> blocked = new ConcurrentSkipListSet<>(parking.lines());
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
        if (alike.size() > 1 && !blocked.contains(ParkedMessages.lineOf(first)) && reactTogether(alike)) {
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
    private boolean reactTogether(List<Envelope> alike) {
        Envelope first = alike.get(0);
        List<EventHandler<?>> interested = reactions.getOrDefault(first.type(), List.of());
        if (interested.stream().anyMatch(reaction -> reaction.onSeveral() == null)) {
            return false;
        }
        try (Correlation.Scope ignored = Correlation.enter(requireNonNullElse(first.correlationId(), first.id()))) {
            interested.forEach(reaction -> reaction.runOnSeveral(alike));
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
        Set<String> busy = due.isEmpty() ? Set.of() : backlog.lines();
        due.stream()
                .filter(message -> message.contract() != null)
                .collect(Collectors.groupingBy(ParkedMessages::lineOf, TreeMap::new, Collectors.toList()))
                .forEach((line, messages) -> {
                    if (messages.size() > MOST_AT_ONCE || busy.contains(line)) {
                        backlog.add(line, messages);
                        due.removeIf(message -> line.equals(ParkedMessages.lineOf(message)));
                    }
                });
    }

    /** Progress is stored after each round, also one that fails in part, so a crash repeats no more than one message of a contract. */
    private void takeInRounds(ServiceName source, List<Envelope> due, long last, NavigableSet<Long> done) {
        Set<String> blocked = new ConcurrentSkipListSet<>(parking.lines());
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
        if (blocked.contains(ParkedMessages.lineOf(message))) {
            parking.park(message, "It waits behind an earlier message");
        } else if (!react(message)) {
            blocked.add(ParkedMessages.lineOf(message));
        }
    }

    /** Returns true if an operator has asked for the parked messages to be retried now. */
    boolean retryAsked() {
        return parking.retries().open();
    }

    void retryParked() {
        ParkedMessages.Retries retries = parking.retries();
        for (String line : parking.lines()) {
            for (Envelope message : parking.waitingIn(line)) {
                if (!react(message)) {
                    break;
                }
                parking.release(message);
            }
        }
        if (retries.open()) {
            parking.retried(retries.asked());
        }
    }

    /** Runs the handlers of a message. If one fails, this parks the message and returns false. */
    private boolean react(Envelope message) {
        try (Correlation.Scope ignored = Correlation.enter(requireNonNullElse(message.correlationId(), message.id()))) {
            return reactOrPark(message);
        }
    }

    private boolean reactOrPark(Envelope message) {
        try {
            PublishedEvent event = message.event().orElseThrow();
            reactions.getOrDefault(message.type(), List.of()).forEach(reaction -> reaction.run(event, message));
            TrafficLog.handled(message);
            return true;
        } catch (MongoException | LogUnavailableException databaseAway) {
            throw databaseAway;
        } catch (RuntimeException failure) {
            LOG.warn("Parked {} ({})", message.id(), message.type(), failure);
            parking.park(message, failure.toString());
            return false;
        }
    }
}
