package dev.forewarn.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a gate is shut.
 *
 * @param reason a stable code, such as {@code NOTICE_RUNNING}
 * @param until when time alone lifts it, if it does
 */
public record Blocker(
        @Nullable String team,
        @Nullable String consumer,
        String reason,
        @Nullable Instant until,
        String message) {}
