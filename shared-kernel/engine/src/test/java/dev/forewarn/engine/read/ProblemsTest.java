package dev.forewarn.engine.read;

import static dev.forewarn.engine.read.Contracts.odcs;
import static dev.forewarn.engine.read.Contracts.orders;
import static dev.forewarn.engine.read.Contracts.reading;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemsTest {

    private static List<String> problems(String text) {
        return reading(text).problems().stream()
                .map(problem -> problem.toString().substring("contract:".length()))
                .toList();
    }

    @Test
    void anUnknownKeyOrTypeIsAWarningWithASuggestion() {
        String text = orders("{name: a, requierd: true}", "{name: b, logicalType: strng}");

        assertThat(reading(text).valid()).isTrue();
        assertThat(problems(text))
                .containsExactly(
                        "9:15: warning: unknown key 'requierd'; did you mean 'required'?",
                        "10:28: warning: 'strng' is not a logical type of ODCS; did you mean 'string'?");
    }

    @Test
    void allErrorsComeInOneAnswer() {
        String text = orders(
                        "{name: a, required: maybe}",
                        "{name: a}",
                        "{name: b, tags: [], tags: []}",
                        "{logicalType: date}")
                + "customProperties: [{property: noticePeriod, value: soon}]";

        assertThat(problems(text))
                .containsExactly(
                        "9:25: error: 'required' must be true or false, not 'maybe'",
                        "10:5: error: 'a' is declared twice; it is also on line 9",
                        "11:25: error: the key 'tags' is repeated; it is also on line 11",
                        "12:5: error: this item of 'properties' has no 'name'",
                        "13:52: error: 'soon' is not a period such as P14D, P3M or 14 days");
    }

    @Test
    void aTermSetTwiceMustAgree() {
        assertThat(
                        problems(
                                odcs(
                                        "customProperties: [{property: noticePeriod, value: P7D}]\nslaProperties: [{property: noticePeriod, value: 30, unit: d}]")))
                .singleElement()
                .asString()
                .contains("error: the term 'noticePeriod' is set twice");
    }

    @Test
    void aMistypedTermIsNotTakenForANote() {
        assertThat(problems(odcs("customProperties: [{property: noticePerod, value: P30D}]")))
                .singleElement()
                .asString()
                .contains("warning", "did you mean 'noticePeriod'?");
        assertThat(problems(odcs("slaProperties: [{property: notice period, value: P30D}]")))
                .singleElement()
                .asString()
                .contains("warning", "did you mean 'noticePeriod'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~ | 1:1: error: the file is empty
            just some words | not a contract in a format that Forewarn reads
            a: [1, 2\\nb: 3 | 2:2: error: this is not valid YAML
            a:\\n\\tb: 1 | 2:1: error: this is not valid YAML
            ```yaml\\na: 1\\n``` | Markdown code fence
            a:\u00a01\\nb: 2 | line 1 has a no-break space
            {"type": "number", "maximum": NaN} | maximum must be a number
            a: *nowhere | the alias *nowhere names no anchor
            {"type": "object",\\n "a": } x | 2:7: error: this is not valid JSON
            {"type": "strng"} | 'strng' is not a JSON Schema type; did you mean 'string'?
            {"$ref": "https://example.com/a.json"} | send that file along
            {"type": "record", "name": "A", "fields": [{"name": "b", "type": "B"}]} | error
            syntax = "proto3";\\nmessage A { strin b = 1; } | 2:
            """)
    void whatCannotBeReadIsAnErrorThatNamesTheCause(String text, String expected) {
        String file = text.replace("\\n", "\n").replace("\\t", "\t");

        assertThat(reading(file).valid()).isFalse();
        assertThat(problems(file)).singleElement().asString().contains(expected);
    }

    @Test
    void aLimitIsNamed() {
        Reading reading = new ContractReader(new Limits(100, 1000, 1))
                .read(Bundle.of("a", orders("{name: a}", "{name: b}")), Supplied.NOTHING);

        assertThat(reading.problems()).singleElement().asString().contains("10:5: error", "limit of 1,");
    }
}
