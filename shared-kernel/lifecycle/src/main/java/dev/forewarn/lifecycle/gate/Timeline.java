package dev.forewarn.lifecycle.gate;

import java.time.Instant;

/** When a deprecation was announced, and when it ends. */
public record Timeline(Instant announcedAt, Instant sunset) {
    public boolean sunsetPassed(Instant now) {
        return !now.isBefore(sunset);
    }
}
