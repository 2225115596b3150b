package dev.forewarn.engine.read;

import org.jspecify.annotations.Nullable;

/** The id, owner and version that a caller supplies with a file. They override the file's, with a warning if they differ. */
public record Supplied(
        @Nullable String id,
        @Nullable String owner,
        @Nullable String version) {
    public static final Supplied NOTHING = new Supplied(null, null, null);
}
