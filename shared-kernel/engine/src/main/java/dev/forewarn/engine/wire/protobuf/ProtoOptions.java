package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.DescriptorProtos.FeatureSet;
import com.google.protobuf.DescriptorProtos.FieldOptions;
import com.google.protobuf.DescriptorProtos.FileOptions;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.squareup.wire.schema.internal.parser.OptionElement;
import dev.forewarn.engine.wire.InvalidSchemaException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a file's standard options, and those that affect the wire or a contract. All others are ignored. */
final class ProtoOptions {
    private static final String FEATURES = "features.";

    private ProtoOptions() {}

    static boolean isSet(List<OptionElement> options, String name) {
        return value(options, name).orElse(false);
    }

    static Optional<FieldOptions> ofField(List<OptionElement> options) {
        FieldOptions.Builder field = FieldOptions.newBuilder();
        value(options, "packed").ifPresent(field::setPacked);
        value(options, "deprecated").ifPresent(field::setDeprecated);
        features(options).ifPresent(field::setFeatures);
        return Optional.of(field.build()).filter(built -> built.getSerializedSize() > 0);
    }

    static Optional<FileOptions> ofFile(List<OptionElement> options) {
        FileOptions.Builder file = FileOptions.newBuilder();
        for (OptionElement option : options) {
            FieldDescriptor known = option.isParenthesized()
                    ? null
                    : FileOptions.getDescriptor().findFieldByName(option.getName());
            if (known != null) {
                String text = option.getValue().toString();
                Object value = switch (known.getJavaType()) {
                    case STRING -> text;
                    case BOOLEAN -> Boolean.valueOf(text);
                    case ENUM -> known.getEnumType().findValueByName(text);
                    default -> null;
                };
                if (value != null) {
                    file.setField(known, value);
                }
            }
        }
        return Optional.of(file.build()).filter(built -> built.getSerializedSize() > 0);
    }

    static Optional<FeatureSet> features(List<OptionElement> options) {
        FeatureSet.Builder features = FeatureSet.newBuilder();
        for (OptionElement option : options) {
            if (option.getName().startsWith(FEATURES)) {
                set(features, option.getName().substring(FEATURES.length()), option.getValue());
            } else if (option.getName().equals("features") && option.getValue() instanceof Map<?, ?> several) {
                several.forEach((name, value) -> set(features, String.valueOf(name), value));
            } else if (option.getName().equals("features") && option.getValue() instanceof OptionElement one) {
                set(features, one.getName(), one.getValue());
            }
        }
        return Optional.of(features.build()).filter(built -> built.getSerializedSize() > 0);
    }

    private static void set(FeatureSet.Builder features, String name, Object value) {
        FieldDescriptor feature = FeatureSet.getDescriptor().findFieldByName(name);
        if (feature == null || feature.getType() != FieldDescriptor.Type.ENUM) {
            return;
        }
        Object text = value instanceof OptionElement.OptionPrimitive primitive ? primitive.getValue() : value;
        EnumValueDescriptor choice = feature.getEnumType().findValueByName(text.toString());
        if (choice == null) {
            throw new InvalidSchemaException("features.%s cannot be %s.".formatted(name, text), 1, 1);
        }
        features.setField(feature, choice);
    }

    private static Optional<Boolean> value(List<OptionElement> options, String name) {
        return options.stream()
                .filter(option -> option.getName().equals(name) && !option.isParenthesized())
                .findFirst()
                .map(option -> option.getValue().toString().equals("true"));
    }
}
