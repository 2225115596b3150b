package dev.forewarn.engine.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.change.ContractComparer;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Limits;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.model.DailyDeadline;
import dev.forewarn.model.ServiceLevelTarget;
import dev.forewarn.model.VolumeBounds;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceLevelTargetTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            freshness          | PT10M                           | no older than 10 minutes
            freshness          | daily by 06:00 Europe/Berlin    | daily by 06:00 Europe/Berlin
            freshness          | Daily by 6:30 (Asia/Kolkata)    | daily by 06:30 Asia/Kolkata
            freshness          | daily by 06:00                  | daily by 06:00 UTC
            timeOfAvailability | 09:00-08:00                     | daily by 09:00 -08:00
            volume             | 1000 to 5000 per day            | 1,000 to 5,000 per day
            volume             | at least 1,000,000 rows/week    | at least 1,000,000 per 7 days
            volume             | at most 500 per 15 minutes      | at most 500 per 15 minutes
            volume             | at most 5 per month             | at most 5 per month
            volume             | at most 5 per P3M               | at most 5 per 3 months
            volume             | at most 5 per year              | at most 5 per year
            volume             | at most 5 per 1.5 months        | null
            availability       | 99.5%                           | 99.5%
            freshness          | daily by 25:00                  | null
            freshness          | daily by 06:00 Europe/Berlim    | null
            freshness          | daily by 06:00 pm               | null
            freshness          | P0D                             | null
            volume             | 5000 to 1000 per day            | null
            volume             | 1.000 to 5.000 per day          | null
            volume             | at least 5 per second           | null
            availability       | 101%                            | null
            retention          | P3D                             | null
            """)
    void readsWhatCanBeMeasured(String name, String value, String words) {
        assertThat(String.valueOf(ServiceLevelTarget.of(name, value))).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({
        "06:00 Europe/Berlin, 2031-01-06T04:00:00Z, 2031-01-07T05:00:00Z",
        "06:00 Europe/Berlin, 2031-01-06T23:00:00Z, 2031-01-08T05:00:00Z",
        "06:00 Europe/Berlin, 2031-03-29T04:00:00Z, 2031-03-30T04:00:00Z",
        "02:30 Europe/Berlin, 2031-03-29T01:00:00Z, 2031-03-30T01:30:00Z",
        "00:00 UTC, 2031-01-06T22:00:00Z, 2031-01-08T00:00:00Z"
    })
    void aDeliveryServesItsOwnDayInTheZoneWhateverTheClocksDo(String deadline, Instant delivery, Instant due) {
        assertThat(requireNonNull((DailyDeadline) ServiceLevelTarget.of("timeOfAvailability", deadline))
                        .afterDeliveryAt(delivery))
                .isEqualTo(due);
    }

    @ParameterizedTest
    @CsvSource({"month, 2032-02-01, 2032-03-01", "3 months, 2032-01-01, 2032-04-01", "year, 2032-01-01, 2033-01-01"})
    void monthsAndYearsAreTheCalendars(String period, String start, String end) {
        VolumeBounds bounds =
                requireNonNull((VolumeBounds) ServiceLevelTarget.of("volume", "at least 1 per " + period));
        Instant found = bounds.periodAt(Instant.parse("2032-02-29T23:59:59Z"));

        assertThat(found).isEqualTo(start + "T00:00:00Z");
        assertThat(bounds.endOf(found)).isEqualTo(end + "T00:00:00Z");
    }

    @Test
    void lintWarnsOfAShareThatIsWrittenAsAPercentage() {
        assertThat(read("availability_target_percent", "99.5").problems()).isEmpty();
        assertThat(read("availability_target_percent", "0.995").problems())
                .singleElement()
                .asString()
                .contains("did you mean 99.5%?");
    }

    @Test
    void weeksStartOnMonday() {
        assertThat(requireNonNull((VolumeBounds) ServiceLevelTarget.of("volume", "at least 1 per week"))
                        .periodAt(Instant.parse("2031-01-12T23:59:59Z")))
                .isEqualTo("2031-01-06T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "freshness, daily by 06:00 Europe/Berlin, daily by 05:00 Europe/Berlin, SAFE",
        "freshness, daily by 06:00 Europe/Berlin, daily by 07:00 Europe/Berlin, BREAKING",
        "freshness, daily by 06:00 Europe/Berlin, daily by 06:00 America/Denver, BREAKING",
        "volume, 10 to 50 per day, 20 to 40 per day, SAFE",
        "volume, at least 10 per month, at least 10 per 30 days, BREAKING",
        "volume, 10 to 50 per day, at least 10 per day, BREAKING",
        "volume, at least 10 per day, at least 10 per week, BREAKING"
    })
    void onlyATighterPromiseIsSafe(String name, String before, String after, String severity) {
        assertThat(ContractComparer.compare(
                                read(name, before).contracts().get(0),
                                read(name, after).contracts().get(0))
                        .findings())
                .map(finding -> finding.severity().name())
                .containsExactly(severity);
    }

    @Test
    void lintWarnsOfAPromiseThatCannotBeMonitored() {
        assertThat(read("volume", "10 to 50 per day").problems()).isEmpty();
        assertThat(read("volume", "plenty").problems())
                .singleElement()
                .asString()
                .contains("the volume 'plenty' cannot be monitored; write bounds such as");
    }

    private static Reading read(String name, String value) {
        String file = """
                apiVersion: data-contracts/v1
                metadata: {name: orders, version: 1.0.0, owner: checkout}
                sla: {%s: "%s"}
                schema: {format: json-schema, path: orders.json}
                """.formatted(name, value);
        return new ContractReader(Limits.DEFAULTS)
                .read(
                        new Bundle("orders.yaml", Map.of("orders.yaml", file, "orders.json", "{\"type\": \"object\"}")),
                        new Supplied(null, null, null));
    }
}
