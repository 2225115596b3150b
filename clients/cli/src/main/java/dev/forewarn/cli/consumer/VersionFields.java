package dev.forewarn.cli.consumer;

import dev.forewarn.client.Contracts;
import dev.forewarn.model.FieldNames;
import dev.forewarn.model.FieldPath;
import java.util.List;

/** The fields of one version, matched as the server matches a subscription. */
record VersionFields(FieldNames names, List<String> open) {

    static VersionFields of(Contracts.Version version) {
        List<String> paths = version.models().stream()
                .flatMap(model -> model.fields().stream())
                .map(Contracts.Field::path)
                .toList();
        return new VersionFields(new FieldNames(paths, version.physicalNames()), version.openFields());
    }

    boolean has(String name) {
        return names.admits(name, open);
    }

    /** Whether the name is that of this field, of a parent, or of a child. */
    boolean touches(String name, String field) {
        return names.knows(name) && names.reachOf(List.of(name)).test(FieldPath.parse(field));
    }
}
