package dev.forewarn.notification.health;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How observations are judged.
 *
 * @param quietPeriod how long no bad record may come before {@code QUALITY} or {@code ERRORS} resolves
 * @param longestSilence how long a feed that promises no freshness may go unobserved before {@code SILENCE} opens
 * @param startGrace how long after its start the service waits for reports, before it opens an incident for their lack
 */
@ConfigurationProperties("forewarn.health")
record HealthSettings(
        @DefaultValue("PT15M") Duration quietPeriod,
        @DefaultValue("P8D") Duration longestSilence,
        @DefaultValue("PT1M") Duration startGrace) {}
