package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The checking of one record: what rules may look at, and what they have found. */
final class RecordContext {
    private static final int MOST_TRIALS = 1_000_000;

    final Instant now;
    final @Nullable Object record;
    /** The object that holds the field which is being checked. */
    @Nullable
    Object holder;
    /** How often a recursive type has repeated. Quality rules belong to a path, and don't repeat with it. */
    int repeats;

    private final RecordContext first;
    private final @Nullable List<DatasetMeasure.Reading> readings;
    private @Nullable Map<String, Violation> violations;
    private boolean misshapen;
    private int trials;

    /** @param readings where rules about the whole dataset put what they see, if there is a dataset */
    RecordContext(Instant now, @Nullable Object record, @Nullable List<DatasetMeasure.Reading> readings) {
        this.now = now;
        this.record = record;
        this.holder = record;
        this.readings = readings;
        this.first = this;
    }

    private RecordContext(RecordContext parent) {
        this.now = parent.now;
        this.record = parent.record;
        this.holder = parent.holder;
        this.repeats = parent.repeats;
        this.readings = parent.readings == null ? null : new ArrayList<>();
        this.first = parent.first;
    }

    /** The value breaks the schema. */
    void misfit(Check check, @Nullable Object value) {
        misshapen = true;
        broken(check, value);
    }

    void broken(Check check, @Nullable Object value) {
        if (!found().containsKey(check.id())) {
            found().put(check.id(), check.brokenBy(value));
        }
    }

    boolean measures() {
        return readings != null;
    }

    void measured(DatasetMeasure.Reading reading) {
        requireNonNull(readings).add(reading);
    }

    /** Checks a value against one variant of a union, and keeps what is found only if the value fits it. */
    boolean fits(CompiledField variant, Object value) {
        if (++first.trials > MOST_TRIALS) {
            throw new UnreadableException(
                    "it takes over " + MOST_TRIALS + " tries to match its values to their unions");
        }
        RecordContext trial = new RecordContext(this);
        variant.check(value, trial);
        if (!trial.misshapen) {
            trial.violations().forEach(violation -> found().putIfAbsent(violation.rule(), violation));
            if (trial.readings != null) {
                trial.readings.forEach(this::measured);
            }
        }
        return !trial.misshapen;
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
