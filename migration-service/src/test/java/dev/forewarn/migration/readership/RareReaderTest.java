package dev.forewarn.migration.readership;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ReaderEvent.Departure;
import dev.forewarn.events.ReaderEvent.ReaderDormant;
import dev.forewarn.events.ReaderEvent.ReaderGone;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.migration.MigrationFixture;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A reader that comes rarely is waited for, and one that has lapsed is not forgotten. */
class RareReaderTest extends MigrationFixture {
    private final ApiUser finance = team("finance");

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void r11_aQuarterlyReaderRemainsForOneAndAHalfTimesItsLongestGap() {
        readDaysAgo(finance, "close", 90, "total");
        read(finance, "close", 1, "total");

        advance(Duration.ofDays(135).minus(TICK));
        assertThat(readers(1)).containsExactly("close");
        advance(TICK);
        assertThat(readers(1)).isEmpty();
    }

    @Test
    void r11_aFieldThatADailyReaderReadsEachQuarterRemainsToo() {
        readDaysAgo(finance, "warehouse", 150, "total");
        readDaysAgo(finance, "warehouse", 60, "total");
        IntStream.rangeClosed(0, 15).forEach(tens -> readDaysAgo(finance, "warehouse", tens * 10, "order_id"));
        readDaysAgo(finance, "warehouse", 60, "country");

        assertThat(owner.get("/readers?contract=orders").each("/items", "fields"))
                .containsExactly("[\"order_id\",\"total\"]");
    }

    @Test
    void r11_aWeeklyJobDoesNotHideTheGapsOfAQuarterlyOneInTheSameConsumer() {
        String stem = "job";
        String read = "{'reads': [{'contract': '%s', 'major': 1, 'consumer': '%s-%s', 'at': '%s'}]}";
        BiConsumer<String, Integer> ran =
                (job, daysAgo) -> admin.post("/reads", read, ORDERS, stem, job, now().minus(Duration.ofDays(daysAgo)))
                        .expect(202);
        ran.accept("quarterly", 92);
        IntStream.rangeClosed(0, 13).forEach(weeks -> ran.accept("weekly", weeks * 7));
        finance.post("/claims", "{'pattern': '%s-*', 'consumer': 'jobs'}", stem).expect(201);
        ran.accept("quarterly", 0);

        advanceDays(137);
        assertThat(readers(1)).containsExactly("jobs");
        advanceDays(1);
        assertThat(readers(1)).isEmpty();
    }

    @Test
    void r11_aReaderLapsesAfter35DaysAndIsForgottenAfter400More() {
        read(finance, "close", 1, "total");

        advance(Duration.ofDays(35).minus(TICK));
        assertThat(readers(1)).containsExactly("close");
        advance(TICK);
        assertThat(readers(1)).isEmpty();
        assertThat(thenPublished(ReaderDormant.class).losesNotice()).isTrue();

        advanceDays(400);
        assertThat(published(ReaderGone.class))
                .last()
                .extracting(ReaderGone::departure)
                .isEqualTo(Departure.FORGOTTEN);
    }

    @Test
    void n13_aDormantReaderThatAcknowledgedADeprecationKeepsTheSunset() {
        readDaysAgo(finance, "close", 1, "total");
        String retire = deprecate() + "/retire";
        givenAnswer(finance, ACKNOWLEDGED);

        advanceDays(40);
        owner.post(retire).expect(409).thenBlockedBy("close SUNSET_AHEAD");
        advanceDays(50);
        owner.post(retire).expect(200);
    }
}
