package dev.forewarn.events;

import java.time.Duration;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.module.SimpleModule;

/** Writes whole days as {@code P14D}, where Java would write {@code PT336H}. */
public final class PeriodsInDays extends SimpleModule {

    public PeriodsInDays() {
        addSerializer(Duration.class, new ValueSerializer<Duration>() {
            @Override
            public void serialize(Duration period, JsonGenerator json, SerializationContext context) {
                boolean wholeDays = period.equals(Duration.ofDays(period.toDays()));
                json.writeString(wholeDays ? "P" + period.toDays() + "D" : period.toString());
            }
        });
    }
}
