package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.advanceDays;
import static dev.forewarn.standalone.TestSite.now;
import static dev.forewarn.standalone.TestSite.team;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A reader that comes rarely is waited for, and one that has lapsed is not forgotten. */
class RareReaderRulesTest {
    private final Orders orders = new Orders();
    private final Key owner = orders.owner;
    private final Key finance = team("finance");
    private final Doc withoutTotal = orders.v1.version("2.0.0").inPlace().without("total");

    @Test
    void r11AQuarterlyReaderRemainsForOneAndAHalfTimesItsLongestGap() {
        readDaysAgo("close", 90, "total");
        orders.read(finance, "close", 1, "total");

        advance(Duration.ofDays(135).minus(TICK));
        assertThat(orders.readers(1)).containsExactly("close");
        advance(TICK);
        assertThat(orders.readers(1)).isEmpty();
    }

    @Test
    void r11AnImportedHistoryCountsAtOnceInAnyOrder() {
        readDaysAgo("close", 60, "total");
        assertThat(orders.check(withoutTotal, "").each("/dormant", "consumer")).containsExactly("close");

        readDaysAgo("close", 150, "total");
        Reply check = orders.check(withoutTotal, "");
        assertThat(check.each("/affected", "consumer")).containsExactly("close");
        assertThat(check.each("/dormant", "consumer")).isEmpty();
    }

    @Test
    void r11AFieldThatADailyReaderReadsEachQuarterRemainsToo() {
        readDaysAgo("warehouse", 150, "total");
        readDaysAgo("warehouse", 60, "total");
        IntStream.rangeClosed(0, 15).forEach(tens -> readDaysAgo("warehouse", tens * 10, "order_id"));
        readDaysAgo("warehouse", 60, "country");

        assertThat(owner.get("/readers?contract=" + orders.id).each("/items", "fields"))
                .containsExactly("[\"order_id\",\"total\"]");
    }

    @Test
    void r11AWeeklyJobDoesNotHideTheGapsOfAQuarterlyOneInTheSameConsumer() {
        String stem = TestSite.unique("job");
        String read = "{'reads': [{'contract': '%s', 'major': 1, 'consumer': '%s-%s', 'at': '%s'}]}";
        BiConsumer<String, Integer> ran = (job, daysAgo) -> TestSite.ADMIN
                .post("/reads", read, orders.id, stem, job, now().minus(Duration.ofDays(daysAgo)))
                .expect(202);
        ran.accept("quarterly", 92);
        IntStream.rangeClosed(0, 13).forEach(weeks -> ran.accept("weekly", weeks * 7));
        finance.post("/claims", "{'pattern': '%s-*', 'consumer': 'jobs'}", stem).expect(201);
        ran.accept("quarterly", 0);

        advanceDays(137);
        assertThat(orders.readers(1)).containsExactly("jobs");
        advanceDays(1);
        assertThat(orders.readers(1)).isEmpty();
    }

    @Test
    void r11AReaderThatHasLapsedIsDormantFor400DaysAndItsTeamIsInformed() {
        Instant read = now();
        orders.read(finance, "close", 1, "total");
        advanceDays(35);
        assertThat(orders.titles(finance, "INFO")).singleElement().asString().contains("close is dormant");
        assertThat(orders.check(withoutTotal, "").each("/dormant", "consumer", "lastSeen"))
                .containsExactly("close " + read);
        assertThat(orders.check(orders.renamed(), "").each("/dormant", "consumer"))
                .isEmpty();
        assertThat(owner.get(orders.deprecate(", 'field': 'total', 'autoRetire': false"))
                        .each("/dormant", "consumer"))
                .containsExactly("close");

        Reply published = orders.propose(withoutTotal, "").expect(201);
        assertThat(published.each("/dormant", "consumer")).containsExactly("close");
        assertThat(orders.titles(finance, "INFO"))
                .anyMatch(title -> title.contains("2.0.0") && title.contains("This concerns the dormant"));

        advance(Duration.ofDays(400).minus(TICK));
        assertThat(dormant()).containsExactly("close");
        advance(TICK);
        assertThat(dormant()).isEmpty();
    }

    @Test
    void n13ALapseOfAReaderOrOfOneOfItsFieldsEndsNoRunningNotice() {
        readDaysAgo("close", 30, "total");
        readDaysAgo("warehouse", 30, "total");
        readDaysAgo("warehouse", 15, "order_id");
        readDaysAgo("warehouse", 1, "order_id");
        String proposal = orders.open(withoutTotal, "autoPublish=true");
        orders.showNotices(finance);

        advanceDays(6);
        assertThat(owner.get(proposal).blockers()).containsExactly("close NOTICE_RUNNING", "warehouse NOTICE_RUNNING");
        advanceDays(8);
        assertThat(owner.get(proposal).at("/state")).isEqualTo("PUBLISHED");
    }

    @Test
    void n13ADormantReaderThatAcknowledgedADeprecationKeepsTheSunset() {
        readDaysAgo("close", 1, "total");
        String retire = orders.deprecate("") + "/retire";
        orders.answer(finance, "ACKNOWLEDGED");

        advanceDays(40);
        assertThat(owner.post(retire).expect(409).blockers()).containsExactly("close SUNSET_AHEAD");
        advanceDays(50);
        owner.post(retire).expect(200);
    }

    private List<String> dormant() {
        return owner.get("/readers?contract=" + orders.id).each("/dormant", "consumer");
    }

    private void readDaysAgo(String consumer, int days, String field) {
        finance.post(
                        "/reads",
                        "{'reads': [{'contract': '%s', 'major': 1, 'consumer': '%s', 'fields': ['%s'], 'at': '%s'}]}",
                        orders.id,
                        consumer,
                        field,
                        now().minus(Duration.ofDays(days)))
                .expect(202);
    }
}
