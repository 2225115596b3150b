package dev.forewarn.notification.health;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How observations are judged.
 *
 * @param quietPeriod how long no bad record may come before their incident is resolved
 * @param longestSilence how long a feed that promises no freshness may go unobserved
 * @param startGrace how long after its start the service holds silence against nobody, since it could not hear
 */
@ConfigurationProperties("forewarn.health")
record HealthSettings(
        @DefaultValue("PT15M") Duration quietPeriod,
        @DefaultValue("P8D") Duration longestSilence,
        @DefaultValue("PT1M") Duration startGrace) {}
