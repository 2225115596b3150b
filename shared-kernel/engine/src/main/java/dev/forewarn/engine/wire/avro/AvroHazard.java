package dev.forewarn.engine.wire.avro;

import java.util.function.BiPredicate;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A place where the reader may fail, still to be proved with a record.
 *
 * @param value makes the value to put there, given its type in the writer's schema; null where any value will do
 * @param misread given what the writer meant and what the reader got, whether a read that succeeded is wrong
 */
record AvroHazard(
        AvroPath route,
        String problem,
        @Nullable Function<Schema, Object> value,
        BiPredicate<@Nullable Object, @Nullable Object> misread) {

    /** Returns a hazard where the decoder fails on any value. */
    static AvroHazard rejected(AvroPath route, String problem) {
        return new AvroHazard(route, problem, null, (meant, got) -> false);
    }

    /** Returns a hazard where the decoder fails on the given value. */
    static AvroHazard rejected(AvroPath route, String problem, Function<Schema, Object> value) {
        return new AvroHazard(route, problem, value, (meant, got) -> false);
    }
}
