package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import dev.forewarn.engine.wire.StepBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Values for fields, and the records around them. */
record ProtobufSamples(StepBudget budget) {
    private static final int MAX_DEPTH = 90;

    /** Returns a typical value and the type's edge values. None is zero, since a zero may not be written at all. */
    List<Object> values(FieldDescriptor field) {
        return switch (field.getJavaType()) {
            case BOOLEAN -> List.of(true);
            case INT -> List.of(1, 2, -1, Integer.MAX_VALUE);
            case LONG -> List.of(1L, 2L, -1L, 1L << 32, Long.MAX_VALUE);
            case FLOAT -> List.of(1.5f);
            case DOUBLE -> List.of(1.5);
            case STRING -> List.of("text", "~");
            case BYTE_STRING -> List.of(ByteString.copyFrom(new byte[] {(byte) 0xFF}));
            case ENUM -> symbols(field.getEnumType());
            case MESSAGE -> List.of(least(field.getMessageType()).buildPartial());
        };
    }

    /** Returns the enum's test values. An open enum that names only zero gets an unnamed number, which it can also hold. */
    private static List<Object> symbols(EnumDescriptor type) {
        List<Object> symbols = new ArrayList<>(type.getValues().stream()
                .filter(value -> value.getNumber() != 0)
                .toList());
        if (symbols.isEmpty()) {
            symbols.add(type.isClosed() ? type.getValues().get(0) : type.findValueByNumberCreatingIfUnknown(1));
        }
        return symbols;
    }

    void put(DynamicMessage.Builder message, FieldDescriptor field) {
        put(message, field, values(field).get(0));
    }

    static void put(DynamicMessage.Builder message, FieldDescriptor field, Object value) {
        if (field.isRepeated()) {
            message.addRepeatedField(field, value);
        } else {
            message.setField(field, value);
        }
    }

    /** The whole record in which the message at {@code place} is filled by {@code attempt}. */
    DynamicMessage record(MessagePair place, Consumer<DynamicMessage.Builder> attempt) {
        DynamicMessage.Builder message = least(place.writer());
        attempt.accept(message);
        DynamicMessage built = message.buildPartial();
        MessagePair parent = place.parent();
        FieldDescriptor via = place.via();
        return parent == null || via == null ? built : record(parent, outer -> put(outer, via, built));
    }

    /** Builds a message with only its required fields. One that requires itself stays incomplete, and cannot be a witness. */
    DynamicMessage.Builder least(Descriptor type) {
        return least(type, 0);
    }

    private DynamicMessage.Builder least(Descriptor type, int depth) {
        budget.spend(20 + 5L * type.getFields().size());
        DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
        for (FieldDescriptor field : type.getFields()) {
            boolean nested = field.getJavaType() == FieldDescriptor.JavaType.MESSAGE;
            boolean needed = field.isRequired() || (nested && type.getOptions().getMapEntry());
            if (needed && !nested) {
                put(message, field);
            } else if (needed && depth < MAX_DEPTH) {
                message.setField(field, least(field.getMessageType(), depth + 1).buildPartial());
            }
        }
        return message;
    }
}
