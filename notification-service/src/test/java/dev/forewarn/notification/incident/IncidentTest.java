package dev.forewarn.notification.incident;

import static dev.forewarn.fixture.testing.Events.versionPublished;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ContractEvent.MajorRetired;
import dev.forewarn.events.ReaderEvent.ReaderSeen;
import dev.forewarn.events.ServiceLevel;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.notification.NotificationFixture;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Incidents that observations and silence open and resolve. */
class IncidentTest extends NotificationFixture {
    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    /** A team's PagerDuty channel. */
    private record Pager(ApiUser team, String channel) {
        /** Expects exactly these actions, and returns their dedup keys. */
        List<String> expect(String... actions) {
            Response sent = team.get("/deliveries?channel=" + channel).expect(200);
            assertThat(sent.each("/items", "title"))
                    .map(title -> title.startsWith("Resolved: ") ? "resolve" : "trigger")
                    .containsExactly(actions);
            return sent.each("/items", "notice");
        }
    }

    @BeforeEach
    void givenTheContract() {
        givenOrders();
        beans(MeterBinder.class).forEach(binder -> binder.bindTo(meters));
    }

    @Test
    void aStalledFeedOpensOneIncidentPagesTheOwnerTellsTheConsumersAndResolvesWhenDataReturns() {
        givenServiceLevels(
                "1.1.0", new ServiceLevel("freshness", null, "PT10M"), new ServiceLevel("availability", null, "99.5%"));
        ApiUser declared = givenSubscriber("billing/invoices", "total");
        ApiUser seen = team("dashboards");
        given(new ReaderSeen(ORDERS_ID, ConsumerId.parse("dashboards/revenue"), 1, List.of(), true));
        Pager pager = pagerOf(owner);
        Pager consumersPager = pagerOf(declared);
        advance(Duration.ofHours(3));
        assertThat(health().at("/status")).isEqualTo("NOT_MONITORED");

        Instant start = now();
        observe("'records': 50, 'newest': '%s'", start.minus(ofMinutes(2)));
        advance(ofMinutes(8).minus(TICK));
        assertThat(health().at("/status")).isEqualTo("HEALTHY");
        assertThat(incidents()).isEmpty();

        advance(TICK);
        assertThat(incidents()).containsExactly("FRESHNESS OPEN null");
        pager.expect("trigger");
        advance(ofMinutes(12));
        assertThat(observe("'records': 0").at("/status")).isEqualTo("FAILING");
        assertThat(metrics()).contains("fresh 0.0", "incidents_open freshness 1.0", "age_seconds 1320.0");

        advanceTo(start.plus(ofMinutes(33)));
        observe("'records': 70, 'newest': '%s'", now());
        assertThat(incidents()).containsExactly("FRESHNESS RESOLVED PT25M");
        assertThat(Set.copyOf(pager.expect("trigger", "resolve"))).hasSize(1);
        consumersPager.expect();
        for (ApiUser team : List.of(owner, declared, seen)) {
            assertThat(titles(team, "ALERT"))
                    .singleElement()
                    .asString()
                    .startsWith("orders v1 is stale: its newest data is from")
                    .endsWith("it promises data no older than 10 minutes");
            assertThat(titles(team, "INFO")).containsExactly("Resolved after 25 minutes: orders v1 is fresh again");
        }
        assertThat(audit("type=IncidentOpened,IncidentResolved").each("/items", "type", "actor"))
                .containsExactly("IncidentOpened forewarn", "IncidentResolved forewarn");

        // Of 40 minutes, the data was fresh for the first 8 and the last 7: 15 / 40.
        advanceTo(start.plus(ofMinutes(40)));
        Response health = health();
        assertThat(health.json().at("/feeds/0/availability/percent").asDouble()).isEqualTo(37.5);
        assertThat(health.at("/status")).isEqualTo("DEGRADED");
        assertThat(metrics())
                .contains(
                        "fresh 1.0",
                        "availability_ratio 0.375",
                        "availability_target_ratio 0.995",
                        "records_total 120.0");
    }

    @Test
    void errorsGoIntoADailyDigestAndAlertOnlyBeyondFiveInARecordAndWarningsOnlyShow() {
        ApiUser countries = givenSubscriber("countries/countries", "country");
        ApiUser totals = givenSubscriber("totals/totals", "total");
        Pager pager = pagerOf(owner);
        String both = broken("country", "ERROR", 20) + ", " + broken("total", "WARNING", 7);
        LocalDate day = LocalDate.ofInstant(now(), ZoneOffset.UTC);
        observe("'records': 600, 'mostErrors': 5, 'violations': [%s]", both);
        assertThat(incidents()).isEmpty();
        observe("'records': 600, 'mostErrors': 6, 'violations': [%s]", both);
        assertThat(incidents()).containsExactly("ERRORS OPEN null");
        assertThat(titles(owner, "ALERT,INFO")).singleElement().asString().contains("a record with 6 errors");
        assertThat(health().each("/feeds/0/violations", "severity", "field", "count"))
                .containsExactly("ERROR country 40", "WARNING total 14");

        advanceDays(1);
        observe("'records': 1, 'mostErrors': 6, 'violations': [%s]", broken("total", "WARNING", 1));
        advanceDays(1);
        for (ApiUser team : List.of(owner, countries)) {
            assertThat(titles(team, "INFO"))
                    .containsExactly(
                            "Daily digest: %s v1 had 40 errors in 1,200 records on %s: country must be right (40)"
                                    .formatted(ORDERS, day));
        }
        assertThat(titles(totals, "INFO")).isEmpty();
        pager.expect();
    }

    @Test
    void aNewVersionsPromiseAppliesAtOnceAndStoppingOrRetiringResolves() {
        givenServiceLevels("1.1.0", new ServiceLevel("freshness", null, "PT2H"));
        observe("'records': 1");
        advance(ofMinutes(30));
        givenServiceLevels("1.2.0", new ServiceLevel("freshness", null, "PT10M"));
        advance(ofMinutes(1));
        assertThat(incidents()).containsExactly("FRESHNESS OPEN null");

        owner.delete("/observations?contract=orders").expect(204);
        assertThat(incidents()).containsExactly("FRESHNESS RESOLVED PT1M");
        assertThat(health().at("/status")).isEqualTo("NOT_MONITORED");

        observe("'records': 1, 'rejected': 1");
        given(versionPublished(v1.renamed().inPlace(), ""), new MajorRetired(ORDERS_ID, 1, null, 2, List.of()));
        advance(TICK);
        assertThat(owner.get("/incidents?kind=QUALITY&contract=orders").each("/items", "resolution"))
                .containsExactly("orders v1 was retired");
        report(owner, "'major': 1, 'records': 1").thenRefused(409, "major-retired");
        assertThat(observe("'records': 1").at("/major")).isEqualTo("2");
    }

    @Test
    void eachModelOfAContractCanBeWatchedUnderItsOwnPromise() {

        given(versionPublished(
                v1.version("1.1.0"),
                "'fields': ['orders.at', 'refunds.at'], 'serviceLevels': %s",
                List.of(
                        new ServiceLevel("freshness", "orders.at", "PT5M"),
                        new ServiceLevel("freshness", "refunds.at", "PT1H"))));
        givenSubscriber("refunds/job", "refunds.at");
        String report = "{'contract': '%s', 'model': '%s', 'records': 1}";
        owner.post("/observations", report, ORDERS, "orders").expect(202);
        owner.post("/observations", report, ORDERS, "REFUNDS").expect(202);
        owner.post("/observations", report, ORDERS, "returns").thenRefused(422, "unknown-model");
        advance(ofMinutes(5));

        assertThat(owner.get("/health/orders").each("/feeds", "model", "status"))
                .containsExactly("orders FAILING", "refunds HEALTHY");
        assertThat(owner.get("/incidents?contract=orders").each("/items", "model", "consumers"))
                .containsExactly("orders []");
    }

    @Test
    void anExternalTeamSeesNothingOfOtherContracts() {
        String incident = observe("'records': 1, 'rejected': 1").at("/incidents/0");
        ApiUser partner = externalTeam("partner");

        owner.get("/incidents/" + incident).expect(200);
        partner.get("/incidents/" + incident).expect(404);
        partner.get("/health/orders").expect(404);
        assertThat(partner.get("/incidents").each("/items", "id")).isEmpty();
        assertThat(partner.get("/health").each("/items", "contract")).isEmpty();
    }

    private void givenServiceLevels(String version, ServiceLevel... levels) {
        given(versionPublished(v1.version(version), "'serviceLevels': %s", List.of(levels)));
    }

    private static Pager pagerOf(ApiUser team) {
        return new Pager(
                team,
                team.post("/channels", "{'type': 'PAGERDUTY', 'target': '%s'}", "0".repeat(32))
                        .expect(201)
                        .at("/id"));
    }

    private Response observe(String fields, Object... arguments) {
        return report(owner, fields.formatted(arguments)).expect(202);
    }

    private static Response report(ApiUser reporter, String fields) {
        return reporter.post("/observations", "{'contract': 'orders', " + fields + "}");
    }

    private Response health() {
        return owner.get("/health/orders").expect(200);
    }

    /** Each as "KIND STATE duration", the latest first. */
    private List<String> incidents() {
        return owner.get("/incidents?contract=orders").expect(200).each("/items", "kind", "state", "duration");
    }

    /** As JSON: one rule on this field was broken so often. */
    private static String broken(String field, String severity, int count) {
        return "{'rule': '%1$s:check', 'field': '%1$s', 'severity': '%2$s', 'count': %3$d, 'message': 'must be right'}"
                .formatted(field, severity, count);
    }

    /** Each series of the contract as "name [kind] value". */
    private List<String> metrics() {
        return meters.scrape()
                .lines()
                .filter(line -> line.startsWith("forewarn_feed_") && line.contains("contract=\"orders\""))
                .map(line -> line.replaceFirst("forewarn_feed_", "")
                        .replaceFirst("\\{.*kind=\"(\\w+)\".*}", " $1")
                        .replaceFirst("\\{.*}", ""))
                .toList();
    }
}
