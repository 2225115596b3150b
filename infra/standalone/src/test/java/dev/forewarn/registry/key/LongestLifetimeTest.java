package dev.forewarn.registry.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forewarn.lifecycle.access.Identity;
import dev.forewarn.platform.access.KeySettings;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class LongestLifetimeTest {
    @Test
    void aSitesLongestLifetimeIsTheDefaultAndBindsTheAdminToo() {
        Instant now = Instant.parse("2031-03-09T12:00:00Z");
        Instant latest = Instant.parse("2031-03-19T12:00:00Z");
        KeyLimits limits = new KeyLimits(Identity.ADMIN, new KeySettings(0, Duration.ofDays(10)));

        assertThat(limits.expiry(null, now)).isEqualTo(latest);
        assertThat(limits.expiry(latest, now)).isEqualTo(latest);
        assertThatThrownBy(() -> limits.expiry(latest.plusMillis(1), now)).hasMessageContaining("max-lifetime");
    }
}
