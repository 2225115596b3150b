package dev.forewarn.standalone;

import static dev.forewarn.standalone.Promising.broken;
import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.advance;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Observations that race or are repeated over HTTP. Incidents are tested in the notification service. */
class ObservationsTest {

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
}
