package dev.forewarn.engine.wire;

import org.jspecify.annotations.Nullable;

/**
 * The verdict for one direction.
 *
 * @param witness present exactly when the verdict is {@code INCOMPATIBLE}
 * @param reason what goes wrong, or what stopped the comparison; absent when the verdict is {@code COMPATIBLE}
 */
public record WireOutcome(
        WireVerdict verdict,
        @Nullable Witness witness,
        @Nullable String reason) {

    public static WireOutcome compatible() {
        return new WireOutcome(WireVerdict.COMPATIBLE, null, null);
    }

    public static WireOutcome incompatible(Witness witness, String reason) {
        return new WireOutcome(WireVerdict.INCOMPATIBLE, witness, reason);
    }

    public static WireOutcome unknown(String reason) {
        return new WireOutcome(WireVerdict.UNKNOWN, null, reason);
    }

    public boolean passes() {
        return verdict == WireVerdict.COMPATIBLE;
    }
}
