package dev.forewarn.platform.access;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The site's limits on keys.
 *
 * @param requestsPerMinute for each key or user, at each process; 0 for no limit
 * @param maxLifetime the longest that a new key may live
 */
@ConfigurationProperties("forewarn.keys")
public record KeySettings(
        @DefaultValue("1000000") int requestsPerMinute,
        @DurationUnit(ChronoUnit.DAYS) @Nullable Duration maxLifetime) {
    public KeySettings {
        if (requestsPerMinute < 0) {
            throw new IllegalArgumentException(
                    "forewarn.keys.requests-per-minute is a number of requests, or 0 for no limit");
        }
        if (maxLifetime != null && (maxLifetime.isNegative() || maxLifetime.isZero())) {
            throw new IllegalArgumentException(
                    "forewarn.keys.max-lifetime is a period such as P90D. Leave it out for no limit");
        }
    }
}
