package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of checking one record: what the rules may read, and the violations found so far. */
final class RecordContext {
    private static final int MOST_TRIALS = 1_000_000;

    final Instant now;
    final @Nullable Object record;
    /** The object that holds the field which is being checked. */
    @Nullable
    Object holder;
    /** How many recursive fields enclose the current one. Quality rules belong to a path, so they run only at zero. */
    int repeats;

    private final RecordContext first;
    private final @Nullable List<DatasetMeasure.Observation> observations;
    private @Nullable Map<String, Violation> violations;
    private boolean schemaViolated;
    private int trials;

    /** @param observations collects values for the rules about a whole dataset; null for a single record */
    RecordContext(Instant now, @Nullable Object record, @Nullable List<DatasetMeasure.Observation> observations) {
        this.now = now;
        this.record = record;
        this.holder = record;
        this.observations = observations;
        this.first = this;
    }

    private RecordContext(RecordContext parent) {
        this.now = parent.now;
        this.record = parent.record;
        this.holder = parent.holder;
        this.repeats = parent.repeats;
        this.observations = parent.observations == null ? null : new ArrayList<>();
        this.first = parent.first;
    }

    void violatesSchema(Check check, @Nullable Object value) {
        schemaViolated = true;
        broken(check, value);
    }

    void broken(Check check, @Nullable Object value) {
        if (!found().containsKey(check.id())) {
            found().put(check.id(), check.brokenBy(value));
        }
    }

    boolean measures() {
        return observations != null;
    }

    void measured(DatasetMeasure.Observation observation) {
        requireNonNull(observations).add(observation);
    }

    /** Checks a value against one variant of a union, and keeps what is found only if the value fits it. */
    boolean fits(CompiledField variant, Object value) {
        if (++first.trials > MOST_TRIALS) {
            throw new UnreadableException(
                    "it takes over " + MOST_TRIALS + " tries to match its values to their unions");
        }
        RecordContext trial = new RecordContext(this);
        variant.check(value, trial);
        if (!trial.schemaViolated) {
            trial.violations().forEach(violation -> found().putIfAbsent(violation.rule(), violation));
            if (trial.observations != null) {
                trial.observations.forEach(this::measured);
            }
        }
        return !trial.schemaViolated;
    }

    List<Violation> violations() {
        return violations == null ? List.of() : List.copyOf(violations.values());
    }

    private Map<String, Violation> found() {
        if (violations == null) {
            violations = new LinkedHashMap<>();
        }
        return violations;
    }
}
