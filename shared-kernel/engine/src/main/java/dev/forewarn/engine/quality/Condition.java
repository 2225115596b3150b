package dev.forewarn.engine.quality;

import org.jspecify.annotations.Nullable;

/** A quality rule's test of a field's value, which has already been converted to the field's type. */
interface Condition {
    /** @throws Undefined if it has no answer for this record */
    boolean holds(@Nullable Object value, RecordContext context);

    /** The condition has no answer for a record. The message says why, and quotes no data. */
    final class Undefined extends RuntimeException {

        Undefined(String why) {
            super(why, null, false, false);
        }
    }
}
