package dev.forewarn.migration.deprecation;

import dev.forewarn.events.Finding;
import dev.forewarn.events.PromisedDate;
import dev.forewarn.migration.readership.MajorOrField;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A deprecation that is about to be announced.
 *
 * @param sunset none for the earliest that the terms and the contract's own end of life allow
 * @param findings what its notices list
 * @param promises the dates that consumers gave to the proposal that it follows from
 */
public record DeprecationDraft(
        MajorOrField target,
        @Nullable String replacement,
        @Nullable Instant sunset,
        boolean autoRetire,
        @Nullable String reason,
        List<Finding> findings,
        List<PromisedDate> promises) {}
