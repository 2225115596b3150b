package dev.forewarn.engine.read;

import org.jspecify.annotations.Nullable;

/** What is given beside a file. It fills what the file lacks; where they differ it wins, with a warning. */
public record Supplied(
        @Nullable String id,
        @Nullable String owner,
        @Nullable String version) {
    public static final Supplied NOTHING = new Supplied(null, null, null);
}
