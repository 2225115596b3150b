package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns a Protobuf message into {@link RuleValues}. A field that cannot tell unset from zero has its zero, as readers see it. */
final class ProtobufValues {

    private ProtobufValues() {}

    static Object read(Message message) {
        return members(message, 0);
    }

    private static Map<String, Object> members(Message message, int depth) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
            if (field.isMapField()) {
                Map<String, Object> entries = new LinkedHashMap<>();
                for (Object entry : (List<?>) message.getField(field)) {
                    entries.put(
                            RuleValues.text(numbered((Message) entry, 1, depth)), numbered((Message) entry, 2, depth));
                }
                members.put(field.getName(), entries);
            } else if (field.isRepeated()) {
                List<?> items = (List<?>) message.getField(field);
                members.put(
                        field.getName(),
                        items.stream().map(item -> value(item, field, depth)).toList());
            } else if (!field.hasPresence() || message.hasField(field)) {
                members.put(field.getName(), value(message.getField(field), field, depth));
            }
        }
        return members;
    }

    private static Object numbered(Message message, int number, int depth) {
        FieldDescriptor field = message.getDescriptorForType().findFieldByNumber(number);
        return value(message.getField(field), field, depth);
    }

    private static Object value(Object value, FieldDescriptor field, int depth) {
        return switch (field.getType()) {
            case MESSAGE, GROUP -> message((Message) value, RuleValues.deeper(depth));
            case ENUM -> ((EnumValueDescriptor) value).getName();
            case BYTES -> ((ByteString) value).asReadOnlyByteBuffer();
            case UINT32, FIXED32 -> Integer.toUnsignedLong((Integer) value);
            case UINT64, FIXED64 -> RuleValues.number(new BigDecimal(Long.toUnsignedString((Long) value)));
            default -> requireNonNull(RuleValues.of(value));
        };
    }

    private static Object message(Message message, int depth) {
        Descriptor type = message.getDescriptorForType();
        if (type.getFullName().equals("google.protobuf.Timestamp")) {
            try {
                return Instant.ofEpochSecond((Long) numbered(message, 1, depth), (Long) numbered(message, 2, depth));
            } catch (DateTimeException | ArithmeticException outOfRange) {
                return members(message, depth);
            }
        }
        return type.getFile().getName().equals("google/protobuf/wrappers.proto")
                ? numbered(message, 1, depth)
                : members(message, depth);
    }
}
