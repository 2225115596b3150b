package dev.forewarn.engine.wire.avro;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.wire.Direction;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Changes of logical type, under which the same bytes decode to another value, or to none. */
final class LogicalChange {

    private LogicalChange() {}

    static Optional<AvroHazard> between(Schema writer, Schema reader, AvroPath route, Direction direction) {
        LogicalType written = of(writer);
        LogicalType read = of(reader);
        if (written == null && read == null) {
            return Optional.empty();
        }
        String problem = "%s writes %s, which %s reads as %s"
                .formatted(direction.writer(), name(writer), direction.reader(), name(reader));
        if (written == null) {
            return unfit(requireNonNull(read), writer)
                    .map(value -> new AvroHazard(route, problem, type -> value, LogicalChange::differ));
        }
        if (written instanceof LogicalTypes.Decimal wide
                && read instanceof LogicalTypes.Decimal narrow
                && wide.getScale() == narrow.getScale()) {
            return wide.getPrecision() <= narrow.getPrecision()
                    ? Optional.empty()
                    : Optional.of(overflow(narrow, route, problem));
        }
        boolean same = read == null
                ? !(writer.getType() == Schema.Type.BYTES && reader.getType() == Schema.Type.STRING)
                : written.getName().equals(read.getName())
                        && !(read instanceof LogicalTypes.Decimal)
                        && writer.getType() == reader.getType();
        return same ? Optional.empty() : Optional.of(new AvroHazard(route, problem, null, LogicalChange::differ));
    }

    /** The logical type, unless it is unknown or malformed: the specification has readers ignore those. */
    static @Nullable LogicalType of(Schema type) {
        return type.getProp(LogicalType.LOGICAL_TYPE_PROP) == null ? null : LogicalTypes.fromSchemaIgnoreInvalid(type);
    }

    /** Returns a plain value that is invalid for the logical type. Dates and timestamps have none, since any number is one. */
    private static Optional<Object> unfit(LogicalType read, Schema writer) {
        return Optional.ofNullable(
                switch (writer.getType()) {
                    case STRING -> "";
                    case BYTES -> ByteBuffer.allocate(0);
                    case INT -> read.getName().startsWith("time-") ? -1 : null;
                    case LONG -> read.getName().startsWith("time-") ? -1L : null;
                    default -> null;
                });
    }

    private static AvroHazard overflow(LogicalTypes.Decimal narrow, AvroPath route, String problem) {
        return new AvroHazard(
                route,
                problem,
                type -> AvroSamples.unscaled(type, BigInteger.TEN.pow(Math.min(narrow.getPrecision(), 100_000))),
                (meant, got) -> got instanceof BigDecimal number && number.precision() > narrow.getPrecision());
    }

    private static boolean differ(@Nullable Object meant, @Nullable Object got) {
        return !Objects.equals(meant, got);
    }

    private static String name(Schema type) {
        LogicalType logical = of(type);
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return "decimal(%d, %d)".formatted(decimal.getPrecision(), decimal.getScale());
        }
        return logical == null ? type.getType().getName() : logical.getName();
    }
}
