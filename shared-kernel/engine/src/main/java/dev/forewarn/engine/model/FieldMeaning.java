package dev.forewarn.engine.model;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a field's values stand for. {@code grain} says what one record of a model is. */
public record FieldMeaning(
        @Nullable String description,
        @Nullable String unit,
        @Nullable String timeZone,
        @Nullable String grain,
        @Nullable String classification,
        boolean personal,
        boolean deprecated) {

    public Optional<ZoneId> zone() {
        try {
            return Optional.ofNullable(timeZone).map(ZoneId::of);
        } catch (DateTimeException unknown) {
            return Optional.empty();
        }
    }

    FieldMeaning asDeprecated() {
        return new FieldMeaning(description, unit, timeZone, grain, classification, personal, true);
    }
}
