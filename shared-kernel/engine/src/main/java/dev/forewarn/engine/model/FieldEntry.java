package dev.forewarn.engine.model;

import dev.forewarn.model.FieldPath;
import org.jspecify.annotations.Nullable;

/** A field in a flat list, with its full path. */
public record FieldEntry(
        FieldPath path,
        String type,
        boolean required,
        boolean deprecated,
        @Nullable String description) {}
