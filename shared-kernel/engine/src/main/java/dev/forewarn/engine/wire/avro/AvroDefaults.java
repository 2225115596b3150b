package dev.forewarn.engine.wire.avro;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.avro.AvroTypeException;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;
import org.jspecify.annotations.Nullable;

/** Refuses a default that does not fit its type. Avro's parser accepts a bad enum or fixed default, but its decoder fails. */
final class AvroDefaults {

    private AvroDefaults() {}

    static void check(Schema named) {
        if (named.getType() != Schema.Type.RECORD) {
            return;
        }
        for (Schema.Field field : named.getFields()) {
            if (field.hasDefaultValue() && !fits(Accessor.defaultValue(field), field.schema())) {
                throw new AvroTypeException("Invalid default for field %s: %s is not a value of %s"
                        .formatted(
                                field.name(),
                                Accessor.defaultValue(field),
                                field.schema().getName()));
            }
        }
    }

    private static boolean fits(@Nullable JsonNode value, Schema type) {
        if (value == null) {
            return false;
        }
        return switch (type.getType()) {
            case NULL -> value.isNull();
            case BOOLEAN -> value.isBoolean();
            case INT -> value.isIntegralNumber() && value.canConvertToInt();
            case LONG -> value.isIntegralNumber() && value.canConvertToLong();
            case FLOAT, DOUBLE -> value.isNumber();
            case STRING, BYTES -> value.isTextual();
            case FIXED -> value.isTextual() && value.textValue().length() <= type.getFixedSize();
            case ENUM -> value.isTextual() && type.hasEnumSymbol(value.textValue());
            case ARRAY -> value.isArray() && allFit(value, type.getElementType());
            case MAP -> value.isObject() && allFit(value, type.getValueType());
            case UNION -> type.getTypes().stream().anyMatch(branch -> fits(value, branch));
            case RECORD -> value.isObject() && type.getFields().stream().allMatch(field -> fitsField(value, field));
        };
    }

    private static boolean fitsField(JsonNode record, Schema.Field field) {
        return fits(record.has(field.name()) ? record.get(field.name()) : Accessor.defaultValue(field), field.schema());
    }

    private static boolean allFit(JsonNode values, Schema type) {
        return values.valueStream().allMatch(value -> fits(value, type));
    }
}
