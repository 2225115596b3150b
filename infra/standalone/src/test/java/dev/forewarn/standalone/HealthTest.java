package dev.forewarn.standalone;

import static dev.forewarn.standalone.Promising.broken;
import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.advanceTo;
import static dev.forewarn.standalone.TestSite.now;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HealthTest {

    @Test
    void aStalledFeedOpensOneIncidentPagesTheOwnerTellsTheConsumersAndResolvesWhenDataReturns() {
        Promising feed = new Promising("latency: 10 minutes", "availability: 99.5%");
        Key declared = feed.orders.subscriber("invoices", "total");
        Key seen = TestSite.team("dashboards");
        feed.orders.read(seen, "revenue", 1);
        Pager pager = Pager.of(feed.owner);
        Pager consumersPager = Pager.of(declared);
        advance(Duration.ofHours(3));
        assertThat(feed.health().at("/status")).isEqualTo("NOT_MONITORED");

        Instant start = now();
        feed.observe("'records': 50, 'newest': '%s'", start.minus(ofMinutes(2)));
        advance(ofMinutes(8).minus(TICK));
        assertThat(feed.health().at("/status")).isEqualTo("HEALTHY");
        assertThat(feed.incidents()).isEmpty();

        advance(TICK);
        assertThat(feed.incidents()).containsExactly("FRESHNESS OPEN null");
        pager.expect("trigger");
        advance(ofMinutes(12));
        assertThat(feed.observe("'records': 0").at("/status")).isEqualTo("FAILING");
        assertThat(metrics(feed)).contains("fresh 0.0", "incidents_open freshness 1.0", "age_seconds 1320.0");

        advanceTo(start.plus(ofMinutes(33)));
        feed.observe("'records': 70, 'newest': '%s'", now());
        assertThat(feed.incidents()).containsExactly("FRESHNESS RESOLVED PT25M");
        assertThat(Set.copyOf(pager.expect("trigger", "resolve"))).hasSize(1);
        consumersPager.expect();
        for (Key team : List.of(feed.owner, declared, seen)) {
            assertThat(feed.orders.titles(team, "ALERT"))
                    .singleElement()
                    .asString()
                    .startsWith(feed.id + " v1 is stale: its newest data is from")
                    .endsWith("it promises data no older than 10 minutes");
            assertThat(feed.orders.titles(team, "INFO"))
                    .containsExactly("Resolved after 25 minutes: " + feed.id + " v1 is fresh again");
        }
        assertThat(feed.orders.audit("type=IncidentOpened,IncidentResolved").each("/items", "type", "actor"))
                .containsExactly("IncidentOpened forewarn", "IncidentResolved forewarn");

        // Of 40 minutes, the data was fresh for the first 8 and the last 7: 15 / 40.
        advanceTo(start.plus(ofMinutes(40)));
        Reply health = feed.health();
        assertThat(health.json().at("/feeds/0/availability/percent").asDouble()).isEqualTo(37.5);
        assertThat(health.at("/status")).isEqualTo("DEGRADED");
        assertThat(metrics(feed))
                .contains(
                        "fresh 1.0",
                        "availability_ratio 0.375",
                        "availability_target_ratio 0.995",
                        "records_total 120.0");
    }

    @Test
    void criticalViolationsPageOnceAndReachOnlyTheConsumersThatTheyTouch() {
        Promising feed = new Promising();
        Key totals = feed.orders.subscriber("totals", "total");
        Key countries = feed.orders.subscriber("countries", "country");
        Key buyers = feed.orders.subscriber("buyers", "customer_id");
        Pager pager = Pager.of(feed.owner);

        IntStream.range(0, 10)
                .parallel()
                .forEach(n -> feed.observe("'records': 2000, 'violations': [%s]", broken("total", "CRITICAL", 1000)));
        assertThat(feed.health().each("/feeds/0/hours", "records", "rejected")).containsExactly("20000 10000");
        assertThat(feed.orders.titles(totals, "ALERT"))
                .containsExactly(
                        feed.id + " v1 has critical violations in 1,000 of 2,000 records: total must be right (1,000)");
        assertThat(feed.orders.titles(countries, "ALERT")).isEmpty();

        feed.observe("'records': 9, 'violations': [%s]", broken("country", "CRITICAL", 1));
        assertThat(feed.orders.titles(countries, "ALERT"))
                .singleElement()
                .asString()
                .contains("country must be right");
        assertThat(feed.orders.titles(buyers, "ALERT")).isEmpty();

        feed.observe("'records': 9, 'withheld': true, 'violations': [%s]", broken("country", "CRITICAL", 1));
        assertThat(feed.orders.titles(buyers, "ALERT"))
                .as("it misses whole records")
                .hasSize(1);
        assertThat(feed.orders.titles(totals, "ALERT")).hasSize(1);
        pager.expect("trigger");

        advance(ofMinutes(4));
        feed.observe("'records': 9");
        assertThat(feed.incidents()).containsExactly("QUALITY OPEN null");
        advance(ofMinutes(11));
        assertThat(feed.incidents()).containsExactly("QUALITY RESOLVED PT4M");
        pager.expect("trigger", "resolve");

        feed.observe("'records': 9, 'rejected': 1");
        assertThat(Set.copyOf(pager.expect("trigger", "resolve", "trigger"))).hasSize(2);
        assertThat(countries.get("/incidents?state=OPEN&team=" + countries).each("/items", "contract"))
                .containsExactly(feed.id);
    }

    @Test
    void errorsGoIntoADailyDigestAndAlertOnlyBeyondFiveInARecordAndWarningsOnlyShow() {
        Promising feed = new Promising();
        Key countries = feed.orders.subscriber("countries", "country");
        Key totals = feed.orders.subscriber("totals", "total");
        Pager pager = Pager.of(feed.owner);
        String both = broken("country", "ERROR", 20) + ", " + broken("total", "WARNING", 7);
        LocalDate day = LocalDate.ofInstant(now(), ZoneOffset.UTC);
        feed.observe("'records': 600, 'mostErrors': 5, 'violations': [%s]", both);
        assertThat(feed.incidents()).isEmpty();
        feed.observe("'records': 600, 'mostErrors': 6, 'violations': [%s]", both);
        assertThat(feed.incidents()).containsExactly("ERRORS OPEN null");
        assertThat(feed.orders.titles(feed.owner, "ALERT,INFO"))
                .singleElement()
                .asString()
                .contains("a record with 6 errors");
        assertThat(feed.health().each("/feeds/0/violations", "severity", "field", "count"))
                .containsExactly("ERROR country 40", "WARNING total 14");

        TestSite.advanceDays(1);
        feed.observe("'records': 1, 'mostErrors': 6, 'violations': [%s]", broken("total", "WARNING", 1));
        TestSite.advanceDays(1);
        for (Key team : List.of(feed.owner, countries)) {
            assertThat(feed.orders.titles(team, "INFO"))
                    .containsExactly(
                            "Daily digest: %s v1 had 40 errors in 1,200 records on %s: country must be right (40)"
                                    .formatted(feed.id, day));
        }
        assertThat(feed.orders.titles(totals, "INFO")).isEmpty();
        pager.expect();
    }

    @Test
    void aNewVersionsPromiseAppliesAtOnceAndStoppingOrRetiringResolves() {
        Promising feed = new Promising("latency: 2 hours");
        feed.observe("'records': 1");
        advance(ofMinutes(30));
        feed.publish("1.2.0", "latency: 10 minutes");
        advance(ofMinutes(1));
        assertThat(feed.incidents()).containsExactly("FRESHNESS OPEN null");

        feed.owner.delete("/observations?contract=" + feed.id).expect(204);
        assertThat(feed.incidents()).containsExactly("FRESHNESS RESOLVED PT1M");
        assertThat(feed.health().at("/status")).isEqualTo("NOT_MONITORED");

        feed.observe("'records': 1, 'rejected': 1");
        feed.orders.publishAtOnce(feed.orders.renamed().inPlace());
        advance(TICK);
        assertThat(feed.owner.get("/incidents?kind=QUALITY&contract=" + feed.id).each("/items", "resolution"))
                .containsExactly(feed.id + " v1 was retired");
        feed.report(feed.owner, "'major': 1, 'records': 1").refused(409, "major-retired");
        assertThat(feed.observe("'records': 1").at("/major")).isEqualTo("2");
    }

    @Test
    void eachModelOfAContractCanBeWatchedUnderItsOwnPromise() {
        Key owner = TestSite.team("sales");
        Key reader = TestSite.team("refunds");
        String id = TestSite.unique("sales");
        owner.upload("POST", "/contracts", """
                        apiVersion: v3.1.0
                        kind: DataContract
                        id: %s
                        version: 1.0.0
                        schema:
                          - {name: orders, properties: [{name: at, logicalType: timestamp}]}
                          - {name: refunds, properties: [{name: at, logicalType: timestamp}]}
                        slaProperties:
                          - {property: latency, value: 5, unit: min, element: orders.at}
                          - {property: latency, value: 1, unit: h, element: refunds.at}
                        """.formatted(id)).expect(201);
        reader.put(
                        "/contracts/%s/subscriptions/%s/job".formatted(id, reader),
                        "{'majors': [1], 'fields': ['refunds.at']}")
                .expect(200);
        String report = "{'contract': '%s', 'model': '%s', 'records': 1}";
        owner.post("/observations", report, id, "orders").expect(202);
        owner.post("/observations", report, id, "REFUNDS").expect(202);
        owner.post("/observations", report, id, "returns").refused(422, "unknown-model");
        advance(ofMinutes(5));

        assertThat(owner.get("/health/" + id).each("/feeds", "model", "status"))
                .containsExactly("orders FAILING", "refunds HEALTHY");
        assertThat(owner.get("/incidents?contract=" + id).each("/items", "model", "consumers"))
                .containsExactly("orders []");
    }

    @Test
    void aRepeatIsCountedOnceAndOnlyTheOwnerOrAReporterIsHeard() {
        Promising feed = new Promising();
        byte[] keyed =
                "{\"contract\": \"%s\", \"records\": 100}".formatted(feed.id).getBytes(StandardCharsets.UTF_8);
        for (int round = 0; round < 2; round++) {
            assertThat(feed.observe("'id': 'run-1', 'records': 1").at("/counted"))
                    .isEqualTo(String.valueOf(round == 0));
            feed.owner
                    .send("POST", "/observations", keyed, "Idempotency-Key", "k")
                    .expect(202);
        }
        Key platform = TestSite.team("platform");
        feed.report(platform, "'records': 5, 'rejected': 5").refused(403, "forbidden");
        feed.report(ADMIN.issue(platform.team(), "{'name': 'dbt', 'reporter': true}"), "'records': 20")
                .expect(202);
        feed.report(
                        feed.owner.issue(feed.owner.team(), "{'name': 'staging', 'production': false}"),
                        "'records': 5, 'rejected': 5")
                .expect(202);
        for (String bad : List.of(
                "'records': -1",
                "'rejected': 0",
                "'records': 1, 'rejected': 2",
                "'records': 1, 'major': 7",
                "'records': 1, 'violations': [null]",
                "'records': 1, 'violations': [{'rule': 'a'}]")) {
            feed.report(feed.owner, bad).expect(422);
        }
        feed.owner.post("/observations", "{'contract': 'absent', 'records': 1}").refused(404, "contract-not-found");

        assertThat(feed.health().each("/feeds/0/days", "records", "rejected")).containsExactly("121 0");
        assertThat(feed.incidents()).isEmpty();
    }

    @Test
    void anExternalTeamSeesNothingOfOtherContracts() {
        Promising feed = new Promising();
        String incident = feed.observe("'records': 1, 'rejected': 1").at("/incidents/0");
        Key partner = TestSite.externalTeam("partner");

        feed.owner.get("/incidents/" + incident).expect(200);
        partner.get("/incidents/" + incident).expect(404);
        partner.get("/health/" + feed.id).expect(404);
        assertThat(partner.get("/incidents").each("/items", "id")).isEmpty();
        assertThat(partner.get("/health").each("/items", "contract")).isEmpty();
    }

    /** Each series of the contract as "name [kind] value". */
    private static List<String> metrics(Promising feed) {
        return TestSite.ADMIN
                .get("//actuator/prometheus")
                .expect(200)
                .body()
                .lines()
                .filter(line -> line.startsWith("forewarn_feed_") && line.contains("contract=\"" + feed.id + "\""))
                .map(line -> line.replaceFirst("forewarn_feed_", "")
                        .replaceFirst("\\{.*kind=\"(\\w+)\".*}", " $1")
                        .replaceFirst("\\{.*}", ""))
                .toList();
    }
}
