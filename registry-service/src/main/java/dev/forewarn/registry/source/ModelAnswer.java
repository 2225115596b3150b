package dev.forewarn.registry.source;

import dev.forewarn.engine.model.DataContract;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table, topic or message of a contract, with its fields flattened. */
public record ModelAnswer(String name, List<FieldAnswer> fields) {

    public record FieldAnswer(
            String path,
            String type,
            boolean required,
            boolean deprecated,
            @Nullable String description) {}

    public static List<ModelAnswer> of(DataContract contract) {
        return contract.models().stream()
                .map(model -> new ModelAnswer(
                        model.name(),
                        model.fields().stream()
                                .map(field -> new FieldAnswer(
                                        field.path().toString(),
                                        field.type(),
                                        field.required(),
                                        field.deprecated(),
                                        field.description()))
                                .toList()))
                .toList();
    }
}
