package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto.Label;
import com.squareup.wire.schema.Field;
import com.squareup.wire.schema.internal.parser.FieldElement;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns a parsed field into its descriptor message. Named types are left for protobuf-java to look up. */
final class FieldDescriptors {
    private static final Set<String> SCALARS = Set.of(
            "double float int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 sfixed32 sfixed64 bool string bytes"
                    .split(" "));
    private static final Set<String> NOT_KEYS = Set.of("double", "float", "bytes");
    private static final Pattern MAP = Pattern.compile("map<\\s*([^,\\s]+)\\s*,\\s*(\\S+)\\s*>");

    private FieldDescriptors() {}

    static FieldDescriptorProto.Builder of(FieldElement element, boolean proto3) {
        int number = element.getTag();
        if (number < 1 || number > Reservations.MAX_FIELD_NUMBER || (number >= 19_000 && number < 20_000)) {
            throw ProtoText.fault(
                    element.getLocation(),
                    "%s cannot have the number %d. Use 1 to %d, but not 19000 to 19999."
                            .formatted(element.getName(), number, Reservations.MAX_FIELD_NUMBER));
        }
        FieldDescriptorProto.Builder field = typed(element.getName(), number, element.getType());
        if (element.getLabel() == Field.Label.REPEATED) {
            field.setLabel(Label.LABEL_REPEATED);
        } else if (element.getLabel() == Field.Label.REQUIRED) {
            field.setLabel(Label.LABEL_REQUIRED);
        }
        if (element.getDefaultValue() != null) {
            if (proto3) {
                throw ProtoText.fault(
                        element.getLocation(), "proto3 allows no default, as " + element.getName() + " has.");
            }
            field.setDefaultValue(element.getDefaultValue());
        }
        if (element.getJsonName() != null) {
            field.setJsonName(element.getJsonName());
        }
        ProtoOptions.ofField(element.getOptions()).ifPresent(field::setOptions);
        return field;
    }

    private static FieldDescriptorProto.Builder typed(String name, int number, String type) {
        FieldDescriptorProto.Builder field = FieldDescriptorProto.newBuilder()
                .setName(name)
                .setNumber(number)
                .setLabel(Label.LABEL_OPTIONAL);
        return SCALARS.contains(type)
                ? field.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)))
                : field.setTypeName(type);
    }

    /** The message that a map field is a list of, if the field is a map. */
    static Optional<DescriptorProto> mapEntry(FieldElement element) {
        Matcher map = MAP.matcher(element.getType());
        return map.matches() ? Optional.of(mapEntry(element, map.group(1), map.group(2))) : Optional.empty();
    }

    private static DescriptorProto mapEntry(FieldElement element, String key, String value) {
        if (!SCALARS.contains(key) || NOT_KEYS.contains(key)) {
            throw ProtoText.fault(
                    element.getLocation(), "A map's key is an integer, a bool or a string, not " + key + ".");
        }
        String name = Arrays.stream(element.getName().split("_"))
                .filter(word -> !word.isEmpty())
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining("", "", "Entry"));
        DescriptorProto.Builder entry = DescriptorProto.newBuilder().setName(name);
        entry.getOptionsBuilder().setMapEntry(true);
        return entry.addField(typed("key", 1, key))
                .addField(typed("value", 2, value))
                .build();
    }
}
