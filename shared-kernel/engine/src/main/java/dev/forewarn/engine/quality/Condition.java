package dev.forewarn.engine.quality;

import org.jspecify.annotations.Nullable;

/** What a rule asks of a field's value, which has been read as the field's type. */
interface Condition {
    boolean holds(@Nullable Object value, Walk walk);
}
