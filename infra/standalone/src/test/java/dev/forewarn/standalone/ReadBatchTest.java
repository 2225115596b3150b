package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadBatchTest {
    private final Orders orders = new Orders();
    private final Key billing = TestSite.team("billing");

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
        Reply answer = billing.post(
                        "/reads",
                        "{'reads': [{%2$s, 'contract': '%1$s', 'major': 1, 'consumer': 'bad'}, [7],"
                                + " {'contract': '%1$s', 'major': 1, 'consumer': 'good'}]}",
                        orders.id,
                        value.replace('\'', '"'))
                .expect(202);

        assertThat(answer.each("/rejected", "index", "code")).containsExactly("0 invalid-read", "1 invalid-read");
        assertThat(answer.at("/rejected/0/detail")).startsWith(detail);
        assertThat(orders.readers(1)).containsExactly("good");
    }

    @Test
    void aMisspeltNameOrACutOffBodyIsRefusedWhole() {
        Reply misspelt = billing.post("/reads", "{'reads': [{'consumer': 'a'}, {'feilds': []}]}");

        assertThat(misspelt.refused(400, "malformed-body").at("/detail")).contains("reads[1].feilds", "fields");
        billing.post("/reads", "{'reads': [{'consumer': 'a', 'fields': ['x'").refused(400, "malformed-body");
    }
}
