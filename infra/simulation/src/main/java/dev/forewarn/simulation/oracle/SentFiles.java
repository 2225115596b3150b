package dev.forewarn.simulation.oracle;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that an owner has sent, by the hash that the log names them with. */
public final class SentFiles {
    private final Map<String, VersionShape> byHash = new HashMap<>();
    private @Nullable VersionShape submitted;

    /** Notes the version that is being sent. The next unknown hash in the log is taken to be this one. */
    public void submitting(VersionShape shape) {
        submitted = shape;
    }

    public VersionShape shapeOf(String hash) {
        return byHash.computeIfAbsent(hash, unknown -> requireNonNull(submitted));
    }
}
