package dev.forewarn.console.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisplayTextTest {
    private static final Instant NOW = Instant.parse("2031-01-06T09:00:00Z");

    @ParameterizedTest
    @CsvSource({
        "P14D, in 14 days",
        "P13DT23H, in 13 days",
        "PT47H, in 47 hours",
        "PT1H, in 1 hour",
        "PT59M, in 59 minutes",
        "PT0.001S, in under a minute",
        "PT0S, just now",
        "-P3D, 3 days ago"
    })
    void aCountdownNeverPromisesMoreTimeThanIsLeft(Duration ahead, String reads) {
        assertThat(DisplayText.relative(NOW.plus(ahead), NOW)).isEqualTo(reads);
    }
}
