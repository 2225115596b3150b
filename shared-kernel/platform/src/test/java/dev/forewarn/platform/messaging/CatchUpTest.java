package dev.forewarn.platform.messaging;

import static dev.forewarn.events.ServiceName.MIGRATION;
import static dev.forewarn.events.ServiceName.NOTIFICATION;
import static dev.forewarn.events.ServiceName.REGISTRY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.host.RealHost;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class CatchUpTest {
    private static final List<ServiceName> WITH_GATES = List.of(REGISTRY, MIGRATION);

    private final Map<ServiceName, Deque<LogReport>> states = new EnumMap<>(ServiceName.class);

    @Test
    void p11_servicesThatHaveHandledEachOthersEventsAreCaughtUpWhateverTheNotificationServiceLacks() {
        given(REGISTRY, report(5, MIGRATION, 7, NOTIFICATION, 3));
        given(MIGRATION, report(7, REGISTRY, 5, NOTIFICATION, 3));
        given(NOTIFICATION, report(3, REGISTRY, 0, MIGRATION, 0));

        assertThat(behind()).isEmpty();
    }

    @Test
    void p11_oneThatLacksAnEventOrGivesNoReportIsBehindWhenTheTimeIsUp() {
        given(REGISTRY, report(5, MIGRATION, 6, NOTIFICATION, 3));
        given(MIGRATION, report(7, REGISTRY, 5, NOTIFICATION, 3));
        given(NOTIFICATION);

        assertThat(behind()).containsExactlyInAnyOrder(REGISTRY, NOTIFICATION);
    }

    @Test
    void p11_whatTheMigrationServiceDoesAboutAnAnswerMustReachTheRegistryToo() {
        given(REGISTRY, report(5, MIGRATION, 7, NOTIFICATION, 3));
        given(MIGRATION, report(7, REGISTRY, 5, NOTIFICATION, 2), report(8, REGISTRY, 5, NOTIFICATION, 3));
        given(NOTIFICATION, report(3, REGISTRY, 5, MIGRATION, 7));

        assertThat(behind()).containsExactly(REGISTRY);
    }

    /** A service gives the first of its states that covers what is wanted. */
    private Set<ServiceName> behind() {
        BiFunction<ServiceName, ReportRequest, ReportExchange.Pending> ask =
                (service, request) -> () -> states.get(service).stream()
                        .filter(report -> report.covers(request.wanted()))
                        .findFirst();
        return new CatchUp(new ContractId("orders"), ask, Set::of, new RealHost(), Duration.ZERO).of(WITH_GATES);
    }

    private void given(ServiceName service, LogReport... inTurn) {
        states.put(service, new ArrayDeque<>(List.of(inTurn)));
    }

    private static LogReport report(long last, ServiceName one, long handled, ServiceName other, long handledOfOther) {
        return new LogReport(last, Map.of(one, handled, other, handledOfOther));
    }
}
