package dev.forewarn.engine.quality;

import dev.forewarn.model.FieldPath;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a contract promises of its data.
 *
 * @param id the field and the rule, such as {@code weight:minimum}; no two of a validator share one
 * @param field the model's own path for a rule about whole records
 * @param promise such as "must be at least 1"
 */
public record Check(
        String id,
        FieldPath field,
        Severity severity,
        String promise,
        Scope scope,
        @Nullable String whyNotRun) {

    /** What the validator needs to run a check. */
    public enum Scope {
        RECORD,
        /** The check needs all records, so only a {@code Dataset} runs it. */
        DATASET,
        /** The check needs something that Forewarn lacks, such as a SQL engine. */
        NOT_RUN
    }

    Check withRemark(String remark) {
        return new Check(id, field, severity, promise + " (" + remark + ")", scope, whyNotRun);
    }

    Violation brokenBy(@Nullable Object value) {
        return new Violation(id, field, severity, promise, value == null ? null : RuleValues.brief(value));
    }
}
