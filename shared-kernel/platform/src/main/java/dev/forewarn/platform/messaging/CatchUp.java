package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.host.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One wait for the services to handle each other's events about a contract. It compares positions in their logs. A
 * time-out ends the wait, and never counts as having caught up.
 */
final class CatchUp {
    /** Handling an event can cause another, as when an answer removes a consumer. The second round waits for those. */
    private static final int ROUNDS = 2;

    private final @Nullable ContractId contract;
    private final BiFunction<ServiceName, ReportRequest, ReportExchange.Pending> ask;
    private final Supplier<Set<ServiceName>> unreachable;
    private final Host host;
    private final Instant giveUpAt;
    private final Map<ServiceName, LogReport> reports = new EnumMap<>(ServiceName.class);
    private final Set<ServiceName> behind = EnumSet.noneOf(ServiceName.class);

    /**
     * @param contract null for all events
     * @param unreachable the services that are not worth waiting for
     */
    CatchUp(
            @Nullable ContractId contract,
            BiFunction<ServiceName, ReportRequest, ReportExchange.Pending> ask,
            Supplier<Set<ServiceName>> unreachable,
            Host host,
            Duration timeout) {
        this.contract = contract;
        this.ask = ask;
        this.unreachable = unreachable;
        this.host = host;
        this.giveUpAt = host.now().plus(timeout);
    }

    /** Returns the services that did not report, and those of {@code handlers} that did not catch up in time. */
    Set<ServiceName> of(List<ServiceName> handlers) {
        collect(List.of(ServiceName.values()), Map.of());
        for (int round = 0; round < ROUNDS; round++) {
            Map<ServiceName, Long> wanted = new EnumMap<>(ServiceName.class);
            reports.forEach((service, report) -> wanted.put(service, report.last()));
            collect(
                    handlers.stream()
                            .filter(service -> !behind.contains(service)
                                    && !requireNonNull(reports.get(service)).covers(wanted))
                            .toList(),
                    wanted);
        }
        return behind;
    }

    private void collect(List<ServiceName> services, Map<ServiceName, Long> wanted) {
        Map<ServiceName, ReportExchange.Pending> pending = new EnumMap<>(ServiceName.class);
        Set<ServiceName> missing = EnumSet.noneOf(ServiceName.class);
        missing.addAll(services);
        try {
            services.forEach(service -> pending.put(service, ask.apply(service, new ReportRequest(contract, wanted))));
            Runnable poll = () -> missing.removeIf(service -> {
                Optional<LogReport> report =
                        requireNonNull(pending.get(service)).poll();
                report.ifPresent(arrived -> reports.put(service, arrived));
                return report.isPresent();
            });
            poll.run();
            if (!missing.isEmpty()) {
                Set<ServiceName> notWorthWaitingFor = unreachable.get();
                host.await(Duration.between(host.now(), giveUpAt), () -> {
                    poll.run();
                    return notWorthWaitingFor.containsAll(missing);
                });
            }
        } finally {
            pending.values().forEach(ReportExchange.Pending::close);
        }
        behind.addAll(missing);
    }
}
