package dev.forewarn.notification.health;

import dev.forewarn.events.id.ContractId;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a guard or a job has seen of a contract's data since its last report. It holds counts, and never the data.
 *
 * @param major may be left out where only one is live
 * @param model one model of a contract that has several
 * @param id names this report, so that a repeat is not counted again
 * @param rejected the records with a critical violation
 * @param withheld whether those were kept from the consumers, who then all miss them
 * @param mostErrors the most violations of severity {@code ERROR} that one record had
 * @param newest the latest event time among the records; by default they count as new
 */
record Observation(
        @NotNull ContractId contract,
        @Nullable Integer major,
        @Size(max = 300) @Nullable String model,
        @Size(min = 1, max = 300) @Nullable String id,
        @NotNull @PositiveOrZero @Max(MOST_RECORDS) Long records,
        @PositiveOrZero @Nullable Long rejected,
        @Nullable Boolean withheld,
        @PositiveOrZero @Nullable Integer mostErrors,
        @Nullable Instant newest,
        @Size(max = 1000) @Nullable List<@NotNull @Valid ViolationCount> violations) {

    static final long MOST_RECORDS = 1_000_000_000_000L;

    List<ViolationCount> broken() {
        return violations == null ? List.of() : ViolationCount.summed(violations.stream());
    }

    /** Returns the rejected records. If the report does not say, it is the highest count of any critical rule. */
    long rejectedRecords() {
        if (rejected != null) {
            return rejected;
        }
        List<ViolationCount> critical = ViolationCount.of(ViolationCount.Level.CRITICAL, broken());
        return critical.isEmpty() ? 0 : Math.min(records, critical.get(0).count());
    }
}
