package dev.forewarn.engine.wire;

/** Both directions of a comparison. */
public record WireComparison(WireOutcome backward, WireOutcome forward) {

    /** Whether the directions that {@code level} asks for are compatible. */
    public boolean satisfies(CompatibilityLevel level) {
        return (!level.backward() || backward.passes()) && (!level.forward() || forward.passes());
    }
}
