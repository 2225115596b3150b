package dev.forewarn.platform.messaging;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.ContractId;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes this service's {@link LogReport}s. Any replica can. */
public final class LogPositions {
    private static final int MOST_REMEMBERED = 20_000;

    private final ServiceName self;
    private final LastEvents lastEvents;
    private final InboxProgress progress;
    private final Backlog backlog;
    private final ParkedMessages parking;
    private final KafkaOutbox outbound;

    /** What was handled once stays handled, so a quiet contract costs one look at the log's head. */
    private final Cache<ContractId, Map<ServiceName, Long>> handledEarlier = Caffeine.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .executor(Runnable::run)
            .build();

    /** Gives services that share a process each other's positions, without a trip through Kafka. */
    public interface InProcess {
        /** Nothing while that service is starting or stopping. */
        Optional<LogPositions> of(ServiceName service);
    }

    LogPositions(
            ServiceName self,
            LastEvents lastEvents,
            InboxProgress progress,
            Backlog backlog,
            ParkedMessages parking,
            KafkaOutbox outbound) {
        this.self = self;
        this.lastEvents = lastEvents;
        this.progress = progress;
        this.backlog = backlog;
        this.parking = parking;
        this.outbound = outbound;
    }

    /** Whether messages of a busy contract still wait for their turn. */
    public boolean hasBacklog() {
        return !backlog.lines().isEmpty();
    }

    /** Nothing while it has not come that far, or its views are stalled: its inboxes may then lack notices. */
    Optional<LogReport> report(ReportRequest request) {
        if (outbound.stalled()) {
            return Optional.empty();
        }
        ContractId contract = request.contract();
        Map<ServiceName, Long> handled = contract == null ? null : handledEarlier.getIfPresent(contract);
        if (handled == null || !LogReport.covers(handled, request.wanted())) {
            handled = handled(contract);
        }
        return LogReport.covers(handled, request.wanted())
                ? Optional.of(new LogReport(lastEvents.about(contract), handled))
                : Optional.empty();
    }

    /** A message goes from the inbox to the backlog, and from there to the parked ones. They are read in that order. */
    private Map<ServiceName, Long> handled(@Nullable ContractId contract) {
        Map<ServiceName, Long> handled = new EnumMap<>(ServiceName.class);
        progress.of(self.others()).forEach((source, position) -> handled.put(source, position.handled()));
        if (contract != null) {
            backlog.firstWaiting(contract).forEach((source, first) -> handled.merge(source, first - 1, Math::min));
            parking.firstWaiting(contract).forEach((source, first) -> handled.merge(source, first - 1, Math::min));
            handledEarlier.put(contract, handled);
        }
        return handled;
    }
}
