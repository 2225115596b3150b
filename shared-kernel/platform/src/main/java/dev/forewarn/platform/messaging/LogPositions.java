package dev.forewarn.platform.messaging;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.ContractId;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reports how far this service has written and handled events, for another service's gate. Any replica can. */
public final class LogPositions {
    private static final int MOST_REMEMBERED = 20_000;

    private final ServiceName self;
    private final LastEvents lastEvents;
    private final InboxProgress progress;
    private final Backlog backlog;
    private final ParkedMessages parkedMessages;
    private final KafkaOutbox outbox;

    /** Positions only move ahead, so one that was high enough before saves the queries for a quiet contract. */
    private final Cache<ContractId, Map<ServiceName, Long>> handledEarlier = Caffeine.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .executor(Runnable::run)
            .build();

    /** Gives services that share a process each other's positions, without a trip through Kafka. */
    public interface InProcess {
        /** Returns empty while that service is starting or stopping. */
        Optional<LogPositions> of(ServiceName service);
    }

    LogPositions(
            ServiceName self,
            LastEvents lastEvents,
            InboxProgress progress,
            Backlog backlog,
            ParkedMessages parkedMessages,
            KafkaOutbox outbox) {
        this.self = self;
        this.lastEvents = lastEvents;
        this.progress = progress;
        this.backlog = backlog;
        this.parkedMessages = parkedMessages;
        this.outbox = outbox;
    }

    public boolean hasBacklog() {
        return !backlog.queues().isEmpty();
    }

    /** Returns empty until this service has reached the wanted positions, and while its views are stalled. */
    Optional<LogReport> report(ReportRequest request) {
        if (outbox.stalled()) {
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

    /** A message moves from the inbox to the backlog to the parked ones. Reading them in that order misses none. */
    private Map<ServiceName, Long> handled(@Nullable ContractId contract) {
        Map<ServiceName, Long> handled = new EnumMap<>(ServiceName.class);
        progress.of(self.others()).forEach((source, position) -> handled.put(source, position.handled()));
        if (contract != null) {
            backlog.firstWaiting(contract).forEach((source, first) -> handled.merge(source, first - 1, Math::min));
            parkedMessages
                    .firstWaiting(contract)
                    .forEach((source, first) -> handled.merge(source, first - 1, Math::min));
            handledEarlier.put(contract, handled);
        }
        return handled;
    }
}
