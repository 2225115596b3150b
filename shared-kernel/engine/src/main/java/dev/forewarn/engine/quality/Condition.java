package dev.forewarn.engine.quality;

import org.jspecify.annotations.Nullable;

/** What a rule asks of a field's value, which has been read as the field's type. */
interface Condition {
    /** @throws Undefined if it has no answer for this record */
    boolean holds(@Nullable Object value, RecordContext walk);

    /** The message says why, and holds no data. */
    final class Undefined extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Undefined(String why) {
            super(why, null, false, false);
        }
    }
}
