package dev.forewarn.registry.subject;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.schema.WireCompatibility;
import dev.forewarn.engine.schema.WireSchema;
import dev.forewarn.engine.wire.CompatibilityLevel;
import dev.forewarn.engine.wire.Direction;
import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.JsonWriterPolicy;
import dev.forewarn.engine.wire.WireOutcome;
import dev.forewarn.engine.wire.Witness;
import dev.forewarn.events.EventJson;
import dev.forewarn.registry.source.ReadingLimits;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks a schema against a subject's compatibility level, as a schema registry without contracts does. */
@Component
record LevelCheck(Schemas schemas, ReadingLimits limits) {
    private static final int LONGEST_WITNESS = 500;

    /** Returns the schema's violations against the newest version that it conflicts with, or an empty list. */
    List<String> objections(SubmittedSchema submitted, List<SubjectVersion> earlier, SubjectSettings settings) {
        CompatibilityLevel level = requireNonNull(settings.level());
        WireSchema candidate = submitted.readable().wire();
        for (int i = earlier.size() - 1; i >= 0 && level != CompatibilityLevel.NONE; i--) {
            StoredSchema schema = schemas.get(earlier.get(i).id());
            if (Objects.equals(
                    property(schema.metadata(), settings.group()), property(submitted.metadata(), settings.group()))) {
                List<String> objections = against(earlier.get(i).number(), schema, candidate, settings);
                if (!objections.isEmpty() || !level.transitive()) {
                    return objections;
                }
            }
        }
        return List.of();
    }

    static @Nullable String property(@Nullable String metadata, @Nullable String name) {
        return metadata == null || name == null
                ? null
                : EventJson.MAPPER
                        .readTree(metadata)
                        .path("properties")
                        .path(name)
                        .asString(null);
    }

    private List<String> against(int version, StoredSchema schema, WireSchema candidate, SubjectSettings settings) {
        try {
            return WireCompatibility.violations(
                            requireNonNull(settings.level()),
                            List.of(schemas.parsed(schema).wire()),
                            candidate,
                            requireNonNullElse(settings.policy(), JsonWriterPolicy.STRICT),
                            limits.comparisonSteps())
                    .stream()
                    .map(violation -> words(version, violation.direction(), violation.outcome()))
                    .toList();
        } catch (InvalidSchemaException e) {
            return List.of(
                    "Version %d was imported as it was, and cannot be compared. %s Set the level to NONE to pass it."
                            .formatted(version, e.getMessage()));
        }
    }

    private static String words(int version, Direction direction, WireOutcome outcome) {
        String old = "version " + version;
        Witness witness = outcome.witness();
        String record = witness == null ? "" : witness.json().toString();
        return "A reader of %s %s read all that %s writes. %s%s"
                .formatted(
                        direction == Direction.BACKWARD ? "the new schema" : old,
                        witness == null ? "cannot be shown to" : "cannot",
                        direction == Direction.BACKWARD ? old : "the new schema",
                        outcome.reason(),
                        record.isEmpty() || record.length() > LONGEST_WITNESS ? "" : " For example: " + record);
    }
}
