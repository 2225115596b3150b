package dev.forewarn.engine.subject;

import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Restores the types that a later version omits, since they are still promised and schemas must still match them. */
public final class DeclaredTypes {
    private DeclaredTypes() {}

    /** Returns the last version, with each untyped field given the type that it last had. */
    public static DataContract restored(List<DataContract> versions) {
        return versions.stream().reduce(DeclaredTypes::restored).orElseThrow();
    }

    private static DataContract restored(DataContract earlier, DataContract later) {
        Map<String, Field> roots =
                byName(earlier.models().stream().map(Model::root).toList());
        boolean alone = earlier.models().size() == 1 && later.models().size() == 1;
        return later.withModels(later.models().stream()
                .map(model -> new Model(
                        restored(alone ? earlier.models().get(0).root() : roots.get(model.name()), model.root()),
                        model.named(),
                        model.locations()))
                .toList());
    }

    private static Field restored(@Nullable Field earlier, Field later) {
        if (earlier == null) {
            return later;
        }
        if (later.kind() == TypeKind.UNKNOWN && later.children().isEmpty()) {
            return later.retyped(
                    earlier.type(), later.presence(), earlier.hasMembers() ? List.of() : earlier.children());
        }
        if (later.children().isEmpty() || later.kind() != earlier.kind() || later.kind() == TypeKind.UNION) {
            return later;
        }
        Map<String, Field> before = byName(earlier.children());
        return later.with(
                later.rules(),
                later.children().stream()
                        .map(child -> restored(
                                later.hasMembers()
                                        ? before.get(child.name())
                                        : earlier.children().get(0),
                                child))
                        .toList());
    }

    private static Map<String, Field> byName(List<Field> fields) {
        Map<String, Field> byName = new HashMap<>();
        fields.forEach(field -> byName.put(field.name(), field));
        return byName;
    }
}
