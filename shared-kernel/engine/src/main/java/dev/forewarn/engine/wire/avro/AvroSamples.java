package dev.forewarn.engine.wire.avro;

import dev.forewarn.engine.wire.StepBudget;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Small records of a schema, in the form that the encoder takes. */
final class AvroSamples {
    private final StepBudget budget;
    private final Set<Schema> building = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The type has no finite value: an enum without symbols, or a record that must contain itself. */
    static final class NoFiniteValue extends RuntimeException {

        NoFiniteValue() {
            super(null, null, false, false);
        }
    }

    AvroSamples(StepBudget budget) {
        this.budget = budget;
    }

    /** Builds a value of {@code type} that holds the hazard's value at the end of the path. */
    @Nullable
    Object reaching(AvroHazard hazard, Schema type, List<AvroPath> steps) {
        if (steps.isEmpty()) {
            Function<Schema, Object> value = hazard.value();
            budget.spend(type.getType() == Schema.Type.FIXED ? 10L * type.getFixedSize() : 1);
            return value == null ? any(type) : value.apply(type);
        }
        int index = steps.get(0).index();
        List<AvroPath> rest = steps.subList(1, steps.size());
        return switch (type.getType()) {
            case UNION -> reaching(hazard, type.getTypes().get(index), rest);
            case ARRAY -> Collections.singletonList(reaching(hazard, type.getElementType(), rest));
            case MAP -> Collections.singletonMap("key", reaching(hazard, type.getValueType(), rest));
            default -> {
                GenericRecord record = new GenericData.Record(type);
                for (Schema.Field field : type.getFields()) {
                    record.put(
                            field.pos(),
                            field.pos() == index ? reaching(hazard, field.schema(), rest) : any(field.schema()));
                }
                yield record;
            }
        };
    }

    private @Nullable Object any(Schema type) {
        budget.spend(20);
        LogicalType logical = LogicalChange.of(type);
        String meaning = logical == null ? "" : logical.getName();
        return switch (type.getType()) {
            case NULL -> null;
            case BOOLEAN -> true;
            case INT -> 1;
            case LONG -> 1L;
            case FLOAT -> 1.5f;
            case DOUBLE -> 1.5;
            case STRING -> meaning.equals("uuid") ? "3f2b8c1e-7a54-4d09-9c6e-1b8a2d4f6e70" : "text";
            case BYTES ->
                meaning.equals("big-decimal")
                        ? new Conversions.BigDecimalConversion().toBytes(BigDecimal.ONE, type, logical)
                        : unscaled(type, BigInteger.ONE);
            case FIXED -> {
                budget.spend(10L * type.getFixedSize());
                yield unscaled(type, BigInteger.ONE);
            }
            case ENUM ->
                new GenericData.EnumSymbol(
                        type, type.getEnumSymbols().stream().findFirst().orElseThrow(NoFiniteValue::new));
            case ARRAY -> List.of();
            case MAP -> Map.of();
            case UNION -> type.isNullable() ? null : anyBranch(type.getTypes());
            case RECORD -> anyRecord(type);
        };
    }

    private @Nullable Object anyBranch(List<Schema> branches) {
        for (Schema branch : branches) {
            try {
                return any(branch);
            } catch (NoFiniteValue e) {
                budget.spend(20);
            }
        }
        throw new NoFiniteValue();
    }

    private GenericRecord anyRecord(Schema type) {
        if (!building.add(type)) {
            throw new NoFiniteValue();
        }
        try {
            GenericRecord record = new GenericData.Record(type);
            type.getFields().forEach(field -> record.put(field.pos(), any(field.schema())));
            return record;
        } finally {
            building.remove(type);
        }
    }

    /** A positive number as a decimal's bytes or fixed. */
    static Object unscaled(Schema type, BigInteger number) {
        byte[] digits = number.toByteArray();
        if (type.getType() == Schema.Type.BYTES) {
            return ByteBuffer.wrap(digits);
        }
        byte[] padded = new byte[type.getFixedSize()];
        int length = Math.min(digits.length, padded.length);
        System.arraycopy(digits, digits.length - length, padded, padded.length - length, length);
        return new GenericData.Fixed(type, padded);
    }
}
