package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses a record with protobuf-java as the reader would, and compares the result with what was written. */
record ProtobufRoundTrip(LinkedProtoFile reader) {

    boolean shownBy(DynamicMessage record, Descriptor as) {
        try {
            return differs(record, DynamicMessage.parseFrom(as, record.toByteString(), reader.registry()));
        } catch (InvalidProtocolBufferException e) {
            return true;
        }
    }

    private boolean differs(Message written, Message read) {
        Descriptor type = read.getDescriptorForType();
        for (Map.Entry<FieldDescriptor, Object> entry : written.getAllFields().entrySet()) {
            FieldDescriptor field = reader.field(type, entry.getKey().getNumber());
            if (movedNamesake(entry.getKey(), type) != null
                    || (field != null && differs(entry.getKey(), entry.getValue(), field, read))) {
                return true;
            }
        }
        for (FieldDescriptor unset : written.getDescriptorForType().getFields()) {
            FieldDescriptor field = reader.field(type, unset.getNumber());
            if (field != null && isUnwrittenZero(unset, written) && mistakesZero(unset, field)) {
                return true;
            }
        }
        return read.getAllFields().keySet().stream()
                .anyMatch(field -> written.getUnknownFields().hasField(field.getNumber()));
    }

    private boolean differs(FieldDescriptor from, Object value, FieldDescriptor to, Message read) {
        List<?> sent = from.isRepeated() ? (List<?>) value : List.of(value);
        List<?> got = values(to, read);
        return sent.size() != got.size()
                || IntStream.range(0, sent.size()).anyMatch(i -> !same(from, sent.get(i), to, got.get(i)));
    }

    private static boolean isUnwrittenZero(FieldDescriptor field, Message message) {
        return !field.hasPresence() && !field.isRepeated() && !message.hasField(field);
    }

    private static boolean mistakesZero(FieldDescriptor written, FieldDescriptor read) {
        return takesZeroForDefault(written, read)
                || (read.getType() == FieldDescriptor.Type.ENUM
                        && written.getDefaultValue() instanceof EnumValueDescriptor zero
                        && ProtoTypeChanges.mistakes(zero, read.getEnumType()));
    }

    /** Drops a map's repeated keys as generated code does, since a dynamic message keeps them. */
    private static List<?> values(FieldDescriptor field, Message message) {
        if (!field.isRepeated()) {
            return field.hasPresence() && !message.hasField(field) ? List.of() : List.of(message.getField(field));
        }
        List<?> values = (List<?>) message.getField(field);
        return field.isMapField() ? values.stream().distinct().toList() : values;
    }

    private boolean same(FieldDescriptor from, Object sent, FieldDescriptor to, Object got) {
        if (sent instanceof Message inner && got instanceof Message parsed) {
            return !differs(inner, parsed);
        }
        if (sent instanceof EnumValueDescriptor value
                && got instanceof EnumValueDescriptor
                && ProtoTypeChanges.mistakes(value, to.getEnumType())) {
            return false;
        }
        return got instanceof ByteString
                ? bytes(sent).equals(got)
                : meaning(from, sent).equals(meaning(to, got));
    }

    private static Object bytes(Object sent) {
        if (sent instanceof Message message) {
            return message.toByteString();
        }
        return sent instanceof String text ? ByteString.copyFromUtf8(text) : sent;
    }

    private static Object meaning(FieldDescriptor field, Object value) {
        return switch (field.getType()) {
            case BOOL -> (Boolean) value ? BigInteger.ONE : BigInteger.ZERO;
            case ENUM -> BigInteger.valueOf(((EnumValueDescriptor) value).getNumber());
            case UINT32, FIXED32 -> BigInteger.valueOf(Integer.toUnsignedLong((Integer) value));
            case UINT64, FIXED64 -> new BigInteger(Long.toUnsignedString((Long) value));
            case INT32, SINT32, SFIXED32, INT64, SINT64, SFIXED64 -> BigInteger.valueOf(((Number) value).longValue());
            default -> value;
        };
    }

    /** The reader's field of the same name, if it has another number. */
    static @Nullable FieldDescriptor movedNamesake(FieldDescriptor written, Descriptor reader) {
        FieldDescriptor namesake = written.isExtension() ? null : reader.findFieldByName(written.getName());
        return namesake == null || namesake.getNumber() == written.getNumber() ? null : namesake;
    }

    static boolean takesZeroForDefault(FieldDescriptor written, FieldDescriptor read) {
        if (written.hasPresence()
                || written.isRepeated()
                || read.isRepeated()
                || read.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
            return false;
        }
        Object fallback = meaning(read, read.getDefaultValue());
        return !List.<Object>of(BigInteger.ZERO, 0f, 0d, "", ByteString.EMPTY).contains(fallback);
    }
}
