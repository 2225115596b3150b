package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which changes of a field's type keep every value. */
final class ProtoTypeChanges {
    private static final Map<String, Set<String>> WIDER = Map.of(
            "bool", Set.of("int32", "int64", "uint32", "uint64"),
            "int32", Set.of("int64"),
            "uint32", Set.of("int64", "uint64"),
            "sint32", Set.of("sint64"),
            "string", Set.of("bytes"),
            "message", Set.of("bytes"),
            "enum", Set.of("int32", "int64"));

    /** The highest enum number that each of these types reads unchanged. */
    private static final Map<String, Integer> HIGHEST_SYMBOL =
            Map.of("uint32", Integer.MAX_VALUE, "uint64", Integer.MAX_VALUE, "bool", 1, "sint32", 0, "sint64", 0);

    private ProtoTypeChanges() {}

    /** Returns true for any two messages, since those are compared separately. */
    static boolean fits(FieldDescriptor writer, FieldDescriptor reader) {
        String from = kind(writer);
        String to = kind(reader);
        if (to.equals("enum")) {
            return fitsEnum(writer, reader);
        }
        if (from.equals("enum") && HIGHEST_SYMBOL.containsKey(to)) {
            int highest = HIGHEST_SYMBOL.get(to);
            return writer.getEnumType().getValues().stream()
                    .allMatch(value -> value.getNumber() >= 0 && value.getNumber() <= highest);
        }
        return from.equals(to) || WIDER.getOrDefault(from, Set.of()).contains(to);
    }

    private static boolean fitsEnum(FieldDescriptor writer, FieldDescriptor reader) {
        boolean open = !reader.legacyEnumFieldTreatedAsClosed();
        EnumDescriptor read = reader.getEnumType();
        return switch (kind(writer)) {
            case "enum" -> misreadValue(writer, reader).isEmpty();
            case "int32" -> open;
            case "bool" -> open || (read.findValueByNumber(0) != null && read.findValueByNumber(1) != null);
            default -> false;
        };
    }

    /** The first value of the writer's enum that the reader's drops or takes for another. */
    static Optional<EnumValueDescriptor> misreadValue(FieldDescriptor writer, FieldDescriptor reader) {
        return writer.getEnumType().getValues().stream()
                .filter(value -> {
                    EnumValueDescriptor read = reader.getEnumType().findValueByNumber(value.getNumber());
                    return (read == null && reader.legacyEnumFieldTreatedAsClosed())
                            || mistakes(value, reader.getEnumType());
                })
                .findFirst();
    }

    /** A value may be renamed within its enum. In another enum, a number under another name means something else. */
    static boolean mistakes(EnumValueDescriptor value, EnumDescriptor reader) {
        EnumValueDescriptor namesake = reader.findValueByName(value.getName());
        if (namesake != null) {
            return namesake.getNumber() != value.getNumber();
        }
        EnumValueDescriptor read = reader.findValueByNumber(value.getNumber());
        return read != null
                && !localName(value.getType()).equals(localName(reader))
                && !bareName(read).equals(bareName(value));
    }

    private static String localName(EnumDescriptor type) {
        return type.getFullName()
                .substring(type.getFile().getPackage().length())
                .replaceFirst("^\\.", "");
    }

    /** By convention a value's name starts with its enum's, and so changes when the enum is renamed. */
    private static String bareName(EnumValueDescriptor value) {
        String name = value.getName().replace("_", "").toUpperCase(Locale.ROOT);
        String prefix = value.getType().getName().replace("_", "").toUpperCase(Locale.ROOT);
        return name.startsWith(prefix) ? name.substring(prefix.length()) : name;
    }

    static String kind(FieldDescriptor field) {
        return field.getType().name().toLowerCase(Locale.ROOT);
    }

    static String name(FieldDescriptor field) {
        return switch (field.getJavaType()) {
            case MESSAGE ->
                field.isMapField()
                        ? "a map"
                        : "the " + kind(field) + " " + field.getMessageType().getName();
            case ENUM -> "the enum " + field.getEnumType().getName();
            default -> kind(field);
        };
    }
}
