package dev.forewarn.engine.quality;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of one check on a dataset.
 *
 * @param count the rows that break it, or what a rule with a threshold counted
 * @param remark what was measured, or why the check was not run
 * @param samples the first few rows that were counted
 */
public record Outcome(
        Check check, Status status, long count, @Nullable String remark, List<Sample> samples) {

    public enum Status {
        PASSED,
        FAILED,
        NOT_RUN
    }

    /** @param line as given to {@link Dataset#add} */
    public record Sample(long line, @Nullable String found) {}

    public Outcome {
        samples = List.copyOf(samples);
    }
}
