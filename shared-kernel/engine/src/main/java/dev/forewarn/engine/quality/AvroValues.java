package dev.forewarn.engine.quality;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** Turns an Avro record into {@link RuleValues}, reading logical types by the record's own schema. */
final class AvroValues {

    private AvroValues() {}

    /** @param reader the contract's schema, if that is Avro */
    static @Nullable Object read(GenericRecord record, @Nullable Schema reader) {
        try {
            Object value = value(record, record.getSchema(), 0);
            if (reader != null) {
                fillDefaults(value, reader);
            }
            return value;
        } catch (AvroRuntimeException | DateTimeException | ArithmeticException | NumberFormatException e) {
            throw new UnreadableException("it does not fit its own Avro schema: " + e.getMessage());
        }
    }

    /** Gives a field that the writer's schema lacks its default, as an Avro reader would. */
    @SuppressWarnings("unchecked")
    private static void fillDefaults(@Nullable Object value, Schema reader) {
        if (reader.isUnion()) {
            // If several branches could hold the value, its schema is unknown and no default is filled in.
            List<Schema> branches = reader.getTypes().stream()
                    .filter(branch -> value instanceof List
                            ? branch.getType() == Schema.Type.ARRAY
                            : branch.getType() == Schema.Type.RECORD || branch.getType() == Schema.Type.MAP)
                    .toList();
            if (branches.size() == 1) {
                fillDefaults(value, branches.get(0));
            }
        } else if (value instanceof List<?> items && reader.getType() == Schema.Type.ARRAY) {
            items.forEach(item -> fillDefaults(item, reader.getElementType()));
        } else if (value instanceof Map<?, ?> map && reader.getType() == Schema.Type.MAP) {
            map.values().forEach(member -> fillDefaults(member, reader.getValueType()));
        } else if (value instanceof Map && reader.getType() == Schema.Type.RECORD) {
            Map<String, @Nullable Object> members = (Map<String, @Nullable Object>) value;
            for (Schema.Field field : reader.getFields()) {
                Object member = members.get(field.name());
                if (member instanceof Map || member instanceof List) {
                    fillDefaults(member, field.schema());
                } else if (field.hasDefaultValue()
                        && !members.containsKey(field.name())
                        && field.aliases().stream().noneMatch(members::containsKey)) {
                    members.put(field.name(), value(GenericData.get().getDefaultValue(field), field.schema(), 0));
                }
            }
        }
    }

    private static @Nullable Object value(@Nullable Object datum, Schema declared, int depth) {
        if (datum == null) {
            return null;
        }
        if (datum instanceof IndexedRecord record) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (Schema.Field field : record.getSchema().getFields()) {
                members.put(field.name(), value(record.get(field.pos()), field.schema(), RuleValues.deeper(depth)));
            }
            return members;
        }
        // Generated classes hold logical types already converted, and Avro cannot match those to a union's branch.
        if (RuleValues.isTemporal(datum) || datum instanceof BigDecimal || datum instanceof UUID) {
            return RuleValues.of(datum);
        }
        Schema schema = declared.isUnion()
                ? declared.getTypes().get(GenericData.get().resolveUnion(declared, datum))
                : declared;
        if (datum instanceof Collection<?> items) {
            return items.stream()
                    .map(item -> value(item, schema.getElementType(), RuleValues.deeper(depth)))
                    .toList();
        }
        if (datum instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            map.forEach((key, member) ->
                    members.put(key.toString(), value(member, schema.getValueType(), RuleValues.deeper(depth))));
            return members;
        }
        Object plain = RuleValues.of(datum instanceof GenericFixed fixed ? fixed.bytes() : datum);
        return schema.getLogicalType() == null ? plain : logical(plain, schema.getLogicalType());
    }

    private static @Nullable Object logical(@Nullable Object plain, LogicalType type) {
        String name = type.getName();
        if (plain instanceof ByteBuffer buffer && type instanceof LogicalTypes.Decimal decimal) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return RuleValues.number(new BigDecimal(new BigInteger(bytes), decimal.getScale()));
        }
        if (plain instanceof ByteBuffer buffer && name.equals("uuid")) {
            return new UUID(buffer.getLong(0), buffer.getLong(Long.BYTES)).toString();
        }
        if (!(plain instanceof Long count)) {
            return plain;
        }
        if (name.equals("date")) {
            return LocalDate.ofEpochDay(count);
        }
        ChronoUnit unit = Temporals.unit(name.substring(name.lastIndexOf('-') + 1));
        if (unit == null) {
            return plain;
        }
        if (name.startsWith("time-")) {
            return LocalTime.ofNanoOfDay(Duration.of(count, unit).toNanos());
        }
        Instant instant = Instant.EPOCH.plus(count, unit);
        return name.startsWith("local-") ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : instant;
    }
}
