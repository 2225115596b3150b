package dev.forewarn.events;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The services that keep a log and publish from it. */
public enum ServiceName {
    REGISTRY,
    NOTIFICATION,
    MIGRATION;

    public List<ServiceName> others() {
        return Arrays.stream(values()).filter(source -> source != this).toList();
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
