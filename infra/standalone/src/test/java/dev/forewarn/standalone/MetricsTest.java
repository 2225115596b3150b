package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.forewarn.events.ServiceName;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an operator sees of a running site: metrics, and one id for all that follows from a request. */
class MetricsTest {
    private final Orders orders = new Orders();

    @Test
    void onePortHasTheMetersOfAllServicesEvenThoseThatComeLater() {
        orders.owner.get("/notices").expect(200);
        TestSite.bean(ServiceName.MIGRATION, MeterRegistry.class)
                .counter("forewarn.later")
                .increment(3);

        for (ServiceName service : ServiceName.values()) {
            String tag = "{service=\"" + service + "\"}";
            await().pollDelay(Duration.ZERO).until(() -> metric("forewarn_relay_lag" + tag) == 0);
            assertThat(metric("forewarn_inbox_parked" + tag)).isZero();
            assertThat(metric("forewarn_kafka_reached" + tag)).isOne();
        }
        assertThat(metric("forewarn_later_total{service=\"migration\"}")).isEqualTo(3);
        assertThat(metric("forewarn_peer_silence_seconds{peer=\"migration\",service=\"registry\"}"))
                .isBetween(0.0, 60.0);
        assertThat(scrape())
                .anyMatch(line -> line.matches(
                        "http_server_requests_seconds_count.*service=\"notification\".*uri=\"/api/v1/notices\".*"))
                .filteredOn(line -> line.startsWith("process_uptime_seconds"))
                .hasSize(1);
    }

    @Test
    void aNoticeIsOverdueFromItsDeadlineUntilItIsAnsweredAndItsDeliveryIsCounted() {
        String overdue = "forewarn_notices_overdue{service=\"notification\"}";
        Key billing = orders.subscriber("invoices");
        orders.open(orders.renamed(), "");
        Instant deadline = billing.get(orders.notice(billing)).instant("/deadline");
        await().pollDelay(Duration.ZERO)
                .until(() -> billing.get("/deliveries?state=SKIPPED")
                                .each("/items", "id")
                                .size()
                        == 1);
        assertThat(metric("forewarn_deliveries{service=\"notification\",state=\"skipped\"}"))
                .isPositive();

        TestSite.jump(Duration.between(TestSite.now(), deadline).minus(TestSite.TICK));
        double before = metric(overdue);
        TestSite.jump(TestSite.TICK);
        double after = metric(overdue);
        orders.answer(billing, "READY");
        orders.inbox(billing, "PROPOSAL");

        assertThat(after).isGreaterThan(before);
        assertThat(metric(overdue)).isEqualTo(after - 1);
    }

    @Test
    void allThatFollowsFromARequestInAnyServiceHasItsCorrelationId() {
        orders.subscriber("invoices");
        String id = TestSite.unique("deploy");

        Reply opened = orders.owner.send(
                "POST",
                "/contracts/" + orders.id + "/proposals",
                orders.renamed().toString().getBytes(StandardCharsets.UTF_8),
                "X-Correlation-Id",
                id);

        assertThat(opened.expect(201).header("X-Correlation-Id")).isEqualTo(id);
        assertThat(orders.audit("type=SubscriptionChanged,ProposalOpened,NoticeServed")
                        .each("/items", "correlationId"))
                .hasSize(3)
                .doesNotContain("null")
                .doesNotContainSequence(id, id, id)
                .endsWith(id, id);
    }

    @Test
    void anIdIsTakenFromATraceOrAProxyUnlessItIsUnfitForALog() {
        String trace = "0af7651916cd43dd8448eb211c80319c";

        assertThat(idFor("traceparent", "00-" + trace + "-b7ad6b7169203331-01")).isEqualTo(trace);
        assertThat(idFor("X-Request-Id", "proxy-7")).isEqualTo("proxy-7");
        assertThat(idFor("X-Correlation-Id", "] ERROR \"x\"")).matches("[0-9a-f]{16}");
    }

    private static String idFor(String header, String value) {
        return new Key(ADMIN.site(), "", "", "")
                .send("GET", "/claims", new byte[0], header, value)
                .expect(401)
                .header("X-Correlation-Id");
    }

    private static double metric(String series) {
        return scrape().stream()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findAny()
                .orElseThrow(() -> new AssertionError("There is no " + series));
    }

    private static List<String> scrape() {
        return ADMIN.get("//actuator/prometheus").expect(200).body().lines().toList();
    }
}
