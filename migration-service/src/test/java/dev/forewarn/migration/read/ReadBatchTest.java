package dev.forewarn.migration.read;

import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.Envelope;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.migration.MigrationFixture;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a batch of reads does, and what a bad one does not. */
class ReadBatchTest extends MigrationFixture {
    private final ApiUser billing = team("billing");

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void aBatchThatComesTwiceLateOrOutOfOrderChangesNothing() {
        ApiUser finance = team("finance");
        Instant first = now();
        String batch = "{'reads': [{'contract': '%s', 'major': 1, 'consumer': 'close', 'at': '%s'}]}";
        deprecate();
        advanceDays(2);
        for (Instant at : List.of(now(), first, now(), first.minus(Duration.ofDays(100)))) {
            finance.post("/reads", batch, ORDERS, at).expect(202);
            assertThat(owner.get("/readers?contract=orders").each("/items", "lastSeen"))
                    .containsExactly(now().toString());
        }

        givenAnswer(finance, READY);
        finance.post("/reads", batch, ORDERS, first).expect(202);
        assertThat(readers(1)).isEmpty();
        assertThat(history("ReaderSeen", "ConsumerReturned"))
                .map(Envelope::type)
                .containsExactly("ReaderSeen");
    }

    @Test
    void aBadReadIsReportedAndTheRestOfItsBatchIsKept() {
        Response answer = team("finance")
                .post("/reads", """
                {'reads': [
                  {'contract': '%1$s', 'major': 1, 'consumer': 'future', 'at': '%2$s'},
                  {'contract': 'no-such-contract', 'major': 1, 'consumer': 'lost'},
                  {'contract': '%1$s', 'major': 7, 'consumer': 'lost'},
                  {'contract': '%1$s', 'major': 1},
                  {'location': 'table:nobody.names.this', 'consumer': 'elsewhere'},
                  {'contract': '%1$s', 'major': 1, 'consumer': 'a.b/$c é'}]}
                """, ORDERS, now().plus(Duration.ofHours(1)))
                .expect(202);

        assertThat(answer.each("/rejected", "index", "code"))
                .containsExactly("0 read-in-future", "1 unknown-contract", "2 unknown-major", "3 invalid-read");
        assertThat(answer.at("/accepted") + " " + answer.at("/unmatched")).isEqualTo("1 1");
        assertThat(readers(1)).containsExactly("a.b/$c é");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'at': 'yesterday' | 'at' must be a time",
                "'at': '2031-02-30T10:00:00Z' | 'at' must be a time",
                "'at': '1969-12-31T23:59:59Z' | 'at' must be a time",
                "'at': {'day': [1]} | 'at' must be a time",
                "'count': 1.5 | 'count' must be a whole number",
                "'count': 99999999999999999999 | 'count' must be a whole number",
                "'fields': 'total' | 'fields' must be a list of texts",
                "'fields': [['total'], 'country'] | 'fields' must be a list of texts",
                "'team': ['billing'] | 'team' must be text"
            })
    void aValueThatCannotBeUsedSpoilsOnlyItsOwnRead(String value, String detail) {
        Response answer = billing.post(
                        "/reads",
                        "{'reads': [{%2$s, 'contract': '%1$s', 'major': 1, 'consumer': 'bad'}, [7],"
                                + " {'contract': '%1$s', 'major': 1, 'consumer': 'good'}]}",
                        ORDERS,
                        value.replace('\'', '"'))
                .expect(202);

        assertThat(answer.each("/rejected", "index", "code")).containsExactly("0 invalid-read", "1 invalid-read");
        assertThat(answer.at("/rejected/0/detail")).startsWith(detail);
        assertThat(readers(1)).containsExactly("good");
    }

    @Test
    void aMisspeltNameOrACutOffBodyIsRefusedWhole() {
        Response misspelt = billing.post("/reads", "{'reads': [{'consumer': 'a'}, {'feilds': []}]}");

        assertThat(misspelt.thenRefused(400, "malformed-body").at("/detail")).contains("reads[1].feilds", "fields");
        billing.post("/reads", "{'reads': [{'consumer': 'a', 'fields': ['x'").thenRefused(400, "malformed-body");
    }
}
