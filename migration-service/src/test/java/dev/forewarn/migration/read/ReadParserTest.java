package dev.forewarn.migration.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadParserTest {
    @Test
    void theQuickWayReadsTimesAsTheGeneralOneDoes() {
        new Random(4)
                .longs(5000, 0, Instant.parse("3100-01-01T00:00:00Z").toEpochMilli())
                .mapToObj(Instant::ofEpochMilli)
                .flatMap(time -> Stream.of(time, time.truncatedTo(ChronoUnit.SECONDS)))
                .forEach(time -> assertThat(ReadParser.instant(time.toString())).isEqualTo(time));
        assertThat(ReadParser.instant("2031-03-09T07:00:00-0500")).isEqualTo("2031-03-09T12:00:00Z");
        assertThat(ReadParser.instant("2031-03-09 14:00:00+02:00")).isEqualTo("2031-03-09T12:00:00Z");
    }
}
