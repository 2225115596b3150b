package dev.forewarn.cli.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimestampParserTest {

    private final TimestampParser plain = new TimestampParser(null, null);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-11-20T18:00:00Z",
                "2026-11-20 18:00:00",
                "2026-11-20 10:00:00.000 -0800",
                "2026-11-20 19:00:00+01",
                "2026-11-20T23:30:00,0+05:30",
                "2026-11-20T19:00+01:00[Europe/Paris]",
                "2026-11-20 19:00:00 Europe/Paris",
                "2026-11-20 18:00:00.000000 UTC",
                "2026-11-20 19:00:00 CET",
                "2026/11/20 18:00",
                "20.11.2026  18:00",
                "20/11/2026 18:00:00",
                "11/20/2026, 6:00:00 PM",
                "Nov 20, 2026 at 6:00 p.m.",
                "20-NOV-26 18:00",
                "Fri, 20 Nov 2026 10:00:00 -0800",
                "Fri Nov 20 18:00:00 UTC 2026",
                "20th November 2026 18:00",
                "20261120T180000Z",
                "20261120180000",
                "1795197600",
                "1.7951976E9",
                "1795197600000",
                "1795197600000000",
                "46346.75"
            })
    void oneInstantHasManySpellings(String spelling) {
        assertThat(plain.parseRecent(spelling, 1)).isEqualTo("2026-11-20T18:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "01/02/2027, DMY, 2027-02-01T00:00:00Z",
        "01/02/2027 12:30 AM, MDY, 2027-01-02T00:30:00Z",
        "27-01-02, YMD, 2027-01-02T00:00:00Z",
        "2027-01-02, DMY, 2027-01-02T00:00:00Z",
        "01.02.2027, , 2027-02-01T00:00:00Z",
        "02/02/2027, , 2027-02-02T00:00:00Z"
    })
    void theOrderSettlesADate(String date, DateOrder order, Instant expected) {
        assertThat(new TimestampParser(order, null).parseRecent(date, 1)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "01/02/2027 09:00 | can be 2027-02-01 or 2027-01-02. Say which with --date-order dmy or --date-order mdy",
                "20/11/26 | --date-order dmy or --date-order ymd",
                "2027-01-02 09:00 CST | --zone",
                "1.7952E+09 | a spreadsheet has rounded"
            })
    void aDoubtNamesTheLineAndTheRemedy(String time, String message) {
        assertThatExceptionOfType(TableException.class)
                .isThrownBy(() -> plain.parseRecent(time, 7))
                .withMessageContainingAll("line 7", message);
    }

    @Test
    void aDateThatContradictsTheGivenOrderStopsTheImport() {
        assertThatExceptionOfType(TableException.class)
                .isThrownBy(() -> new TimestampParser(DateOrder.MDY, null).parseRecent("20/11/2026", 3))
                .withMessageContaining("--date-order");
    }

    @Test
    void theZoneIsOnlyForTimesThatLackOne() {
        TimestampParser chicago = new TimestampParser(null, ZoneId.of("America/Chicago"));

        assertThat(chicago.parseRecent("2027-01-02 09:00", 1)).isEqualTo("2027-01-02T15:00:00Z");
        assertThat(chicago.parseRecent("2027-01-02 09:00 CST", 1)).isEqualTo("2027-01-02T15:00:00Z");
        assertThat(chicago.parseRecent("2027-01-02 09:00Z", 1)).isEqualTo("2027-01-02T09:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"soon", "2026-02-30", "2026-11-20 25:00", "14:05.1", "0", "9E99", "2026-11-20 10:00 on Mars"})
    void nonsenseCostsItsRow(String time) {
        assertThatExceptionOfType(BadRowException.class).isThrownBy(() -> plain.parseRecent(time, 1));
    }
}
