package dev.forewarn.events;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The services that keep a log and publish from it. */
public enum Source {
    REGISTRY,
    NOTIFICATION,
    MIGRATION;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
