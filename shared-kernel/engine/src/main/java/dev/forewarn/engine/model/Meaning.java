package dev.forewarn.engine.model;

import org.jspecify.annotations.Nullable;

/** What a field's values stand for. {@code grain} says what one record of a model is. */
public record Meaning(
        @Nullable String description,
        @Nullable String unit,
        @Nullable String timeZone,
        @Nullable String grain,
        @Nullable String classification,
        boolean personal,
        boolean deprecated) {}
