package dev.forewarn.registry.subject;

import dev.forewarn.lifecycle.access.Caller;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds a schema by its id or GUID, as long as a subject that the caller sees still has it. */
@Component
public class SchemaFinder {
    private final Schemas schemas;
    private final SubjectList list;
    private final SubjectVisibility visibility;

    SchemaFinder(Schemas schemas, SubjectList list, SubjectVisibility visibility) {
        this.schemas = schemas;
        this.list = list;
        this.visibility = visibility;
    }

    /** Ids are the same in all subjects, so the subject that a client names with an id is ignored. */
    public StoredSchema byId(Caller caller, int id) {
        return schemas.find(id)
                .filter(schema -> inUse(caller, schema))
                .orElseThrow(() -> ConfluentError.NO_SCHEMA.because("Schema %d not found.", id));
    }

    public StoredSchema byGuid(Caller caller, String guid) {
        String key = guid.toLowerCase(Locale.ROOT);
        return Optional.ofNullable(schemas.named(List.of(key)).get(key))
                .filter(schema -> inUse(caller, schema))
                .orElseThrow(() -> ConfluentError.NO_SCHEMA.because("Schema %s not found.", guid));
    }

    public List<SubjectSnapshot> subjectsOf(Caller caller, StoredSchema schema) {
        return list.holding(schema.id()).stream()
                .filter(subject -> visibility.sees(caller, subject))
                .toList();
    }

    /** The highest version whose metadata has all these properties. */
    public SubjectVersion withProperties(SubjectSnapshot subject, Map<String, String> properties, boolean deleted) {
        return subject.requireVersions(deleted).stream()
                .filter(version -> properties.entrySet().stream()
                        .allMatch(wanted -> wanted.getValue()
                                .equals(LevelCheck.property(
                                        schemas.get(version.id()).metadata(), wanted.getKey()))))
                .reduce((lower, higher) -> higher)
                .orElseThrow(() -> ConfluentError.NO_SCHEMA.because(
                        "No version of subject '%s' has that metadata.", subject.name()));
    }

    private boolean inUse(Caller caller, StoredSchema schema) {
        return visibility.of(caller, schema.home()).all().stream().anyMatch(version -> version.id() == schema.id())
                || !subjectsOf(caller, schema).isEmpty();
    }
}
