package dev.forewarn.platform.messaging;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.Source;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.host.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The other two services, as this one hears them. Lag may delay a gate, and must never open it. */
public final class Peers {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration WORTH_ASKING = Duration.ofSeconds(15);

    private final List<Source> others;
    private final Progress progress;
    private final Parking parking;
    private final Outbound outbound;
    private final Duration mostLag;
    private final Host host;

    Peers(Source self, Progress progress, Parking parking, Outbound outbound, Duration mostLag, Host host) {
        this.others = self.others();
        this.progress = progress;
        this.parking = parking;
        this.outbound = outbound;
        this.mostLag = mostLag;
        this.host = host;
    }

    /**
     * Waits, for two seconds at most, until the others have handled this service's log and this service has handled
     * theirs. One that has been silent for a while is not waited for. Never call it inside a decision or a reaction.
     */
    public void catchUp() {
        Instant askedAt = host.now();
        List<Source> awaited = new ArrayList<>(others);
        awaited.removeAll(behindBy(WORTH_ASKING));
        if (awaited.isEmpty() || !outbound.reachesKafka()) {
            return;
        }
        CompletableFuture<?> ask = outbound.ask(askedAt);
        host.await(PATIENCE, () -> {
            awaited.removeIf(source -> !progress.of(source).answered().isBefore(askedAt));
            return awaited.isEmpty() || ask.isCompletedExceptionally();
        });
    }

    /** For a request to pass a gate. Without Kafka the gate is shut, and that is no verdict on the request. */
    public void requireKafka() {
        outbound.requireKafka();
    }

    /** Why this service may be missing news about a contract. */
    public List<Blocker> lag(ContractId contract) {
        Stream<String> parked = parking.holdsAnyOf(contract)
                ? Stream.of("a message about %s is parked, and is being retried".formatted(contract))
                : Stream.empty();
        Stream<String> unheard = outbound.reachesKafka()
                ? lagging().stream().map("the %s service has not been heard from lately"::formatted)
                : Stream.of("Kafka cannot be reached");
        return Stream.concat(unheard, parked)
                .map(message -> Blocker.general(Blocker.Reason.SERVICE_LAGGING, null, message))
                .toList();
    }

    /** The services whose last mark is too old for a gate to open. */
    public List<Source> lagging() {
        return behindBy(mostLag);
    }

    /** The services that have sent no mark since this real time. */
    public List<Source> silentSince(Instant time) {
        return others.stream()
                .filter(source -> progress.of(source).currentAt().isBefore(time))
                .toList();
    }

    /** Has the others send their whole logs again. Observers see all of it, and reactions none. */
    public void askForEverything() {
        others.forEach(source -> outbound.askToResend(source, 1).join());
    }

    private List<Source> behindBy(Duration lag) {
        return silentSince(host.now().minus(lag));
    }
}
