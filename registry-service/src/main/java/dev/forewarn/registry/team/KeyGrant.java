package dev.forewarn.registry.team;

import org.jspecify.annotations.Nullable;

/**
 * What a key is called and may do.
 *
 * @param consumer the one consumer that it speaks for
 * @param reporter whether it may report reads in any team's name
 */
public record KeyGrant(
        String name, @Nullable String consumer, boolean readOnly, boolean production, boolean reporter) {}
