package dev.forewarn.engine.wire;

import org.jspecify.annotations.Nullable;

/**
 * The verdict for one direction.
 *
 * @param witness present exactly when the verdict is {@code INCOMPATIBLE}
 * @param reason what goes wrong, or what stopped the comparison; absent when the verdict is {@code COMPATIBLE}
 */
public record Outcome(
        Verdict verdict,
        @Nullable Witness witness,
        @Nullable String reason) {

    public static Outcome compatible() {
        return new Outcome(Verdict.COMPATIBLE, null, null);
    }

    public static Outcome incompatible(Witness witness, String reason) {
        return new Outcome(Verdict.INCOMPATIBLE, witness, reason);
    }

    public static Outcome unknown(String reason) {
        return new Outcome(Verdict.UNKNOWN, null, reason);
    }

    /** Whether a gate lets this through. */
    public boolean passes() {
        return verdict == Verdict.COMPATIBLE;
    }
}
