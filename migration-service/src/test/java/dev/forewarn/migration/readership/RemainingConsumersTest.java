package dev.forewarn.migration.readership;

import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.forewarn.events.NoticeEvent.NoticesReopened;
import dev.forewarn.events.ReaderEvent.ConsumerMoved;
import dev.forewarn.events.ReaderEvent.ConsumerReturned;
import dev.forewarn.events.ReaderEvent.ReaderSeen;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.migration.MigrationFixture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who remains on a major, who leaves it, and who comes back. */
class RemainingConsumersTest extends MigrationFixture {

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void n1_aNewReaderIsPublishedWithItsFieldsOrAsUnknown() {
        read(team("finance"), "unknown-fields", 1);
        read(team("risk"), "other-fields", 1, "TOTAL");

        assertThat(published(ReaderSeen.class))
                .extracting(seen -> seen.consumer().name(), ReaderSeen::fields, ReaderSeen::fieldsUnknown)
                .containsExactly(
                        tuple("unknown-fields", List.of(), true), tuple("other-fields", List.of("TOTAL"), false));
    }

    @Test
    void p9_theReadsOfAKeyThatIsNotForProductionDoNotCount() {
        assertThat(read(owner.with("'production': false"), "trial", 1).at("/ignored"))
                .isEqualTo("1");

        assertThat(readers(1)).isEmpty();
    }

    @Test
    void r3_readyOrDroppingTheMajorTakesAConsumerOffWithItsReads() {
        List<ApiUser> teams = Stream.of("dropping", "leaving", "moving")
                .map(name -> givenSubscriber(name + "/job"))
                .toList();
        teams.forEach(team -> read(team, "job", 1));
        givenParallelMajor();

        givenSubscription(teams.get(0), "job", List.of(2));
        givenAnswer(latestNoticeOf(teams.get(1)), READY, null, true);
        givenAnswer(teams.get(2), READY);

        assertThat(readers(1)).isEmpty();
        assertThat(published(ConsumerMoved.class))
                .extracting(moved -> moved.consumer().toString(), ConsumerMoved::leaving)
                .containsExactly(tuple("leaving/job", true), tuple("moving/job", false));
    }

    @Test
    void r4_aLaterReadPutsAConsumerBackVoidsItsReadyAndAlertsBothTeams() {
        ApiUser billing = givenSubscriber("billing/invoices");
        String deprecation = deprecate();
        givenAnswer(billing, READY);
        read(billing, "invoices", 1);
        assertThat(readers(1)).as("a read that is not after the answer").isEmpty();

        advance(TICK);
        read(billing, "invoices", 1);
        read(billing, "invoices", 1);
        assertThat(owner.get(deprecation).each("/remaining", "consumer", "answer", "latecomer"))
                .containsExactly("invoices null false");
        assertThat(thenPublished(NoticesReopened.class).notices()).hasSize(1);
        assertThat(thenPublished(ConsumerReturned.class).consumer()).hasToString("billing/invoices");

        givenAnswer(billing, READY);
        assertThat(readers(1)).isEmpty();
    }

    @Test
    void n4_inPlaceReadersMoveOverToTheNewMajor() {
        ApiUser billing = givenSubscriber("billing/invoices", "customer_id");
        ApiUser shipping = givenSubscriber("shipping/labels", "country");
        read(team("risk"), "scoring", 1, "total");

        givenMajorInPlace("");
        givenSubscription(billing, "invoices", List.of(2));
        givenSubscription(shipping, "labels", List.of(2), "country");

        assertThat(owner.get("/readers?contract=orders").each("/items", "major", "consumer", "fields"))
                .containsExactly("2 invoices null", "2 scoring [\"total\"]", "2 labels [\"country\"]");
    }
}
