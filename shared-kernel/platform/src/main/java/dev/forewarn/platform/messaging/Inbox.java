package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.MongoException;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.PublishedEvent;
import dev.forewarn.events.Source;
import dev.forewarn.platform.log.Correlation;
import dev.forewarn.platform.log.LogUnavailableException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands other services' events to this one's reactions: each once, in its log's order. A repeat is dropped, and so is a
 * message that comes after a gap, which {@link Signals} has its source fill.
 */
final class Inbox {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

    private final Map<String, List<Reaction<?>>> reactions;
    private final List<Observer> observers;
    private final Progress progress;
    private final Parking parking;

    Inbox(List<Reaction<?>> reactions, List<Observer> observers, Progress progress, Parking parking) {
        this.reactions = reactions.stream()
                .collect(Collectors.groupingBy(reaction -> reaction.type().getSimpleName()));
        this.observers = observers;
        this.progress = progress;
        this.parking = parking;
    }

    /** Takes messages of one source. It throws where the database is away, and must then get them again. */
    void receive(Source source, List<Envelope> messages) {
        observers.forEach(observer -> observer.observe(messages));
        Set<String> blocked = parking.lines();
        long stored = progress.of(source).handled();
        long handled = stored;
        for (Envelope message : messages) {
            if (message.number() != handled + 1) {
                continue;
            }
            handled++;
            if (reactions.containsKey(message.type())) {
                if (blocked.contains(Parking.lineOf(message))) {
                    parking.park(message, "It waits behind an earlier message");
                } else if (!react(message)) {
                    blocked.add(Parking.lineOf(message));
                }
                progress.handled(source, handled);
                stored = handled;
            }
        }
        if (handled > stored) {
            progress.handled(source, handled);
        }
    }

    /** Whether an operator waits for a retry. */
    boolean retryAsked() {
        return parking.retries().open();
    }

    void retryParked() {
        Parking.Retries retries = parking.retries();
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

    /** Tells whether the message was handled; if not, it is parked. */
    private boolean react(Envelope message) {
        try (Correlation.Scope ignored = Correlation.enter(requireNonNullElse(message.correlationId(), message.id()))) {
            return reactOrPark(message);
        }
    }

    private boolean reactOrPark(Envelope message) {
        try {
            PublishedEvent event = message.event().orElseThrow();
            reactions.getOrDefault(message.type(), List.of()).forEach(reaction -> reaction.run(event, message));
            Traffic.handled(message);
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
