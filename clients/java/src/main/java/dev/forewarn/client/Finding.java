package dev.forewarn.client;

import org.jspecify.annotations.Nullable;

/**
 * One difference between two versions.
 *
 * @param severity {@code SAFE}, {@code RISKY} or {@code BREAKING}
 * @param path none where it is about the contract as a whole
 */
public record Finding(
        String rule,
        String severity,
        @Nullable String path,
        @Nullable String before,
        @Nullable String after,
        String message,
        String advice,
        boolean undecodable) {}
