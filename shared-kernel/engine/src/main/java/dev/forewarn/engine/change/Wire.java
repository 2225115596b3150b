package dev.forewarn.engine.change;

import dev.forewarn.engine.wire.CompatibilityLevel;
import dev.forewarn.engine.wire.Direction;
import dev.forewarn.engine.wire.Outcome;
import dev.forewarn.engine.wire.Policy;
import dev.forewarn.engine.wire.WireComparison;
import dev.forewarn.engine.wire.WireSchema;
import java.util.List;

/** Fails closed: without a wire comparison, no schema is shown to be compatible. */
final class Wire {
    private static final Outcome UNDECIDED = Outcome.unknown("The schemas were not compared.");

    private Wire() {}

    record Violation(int index, Direction direction, Outcome outcome) {}

    static WireComparison compare(WireSchema older, WireSchema newer, Policy policy) {
        return new WireComparison(UNDECIDED, UNDECIDED);
    }

    static Outcome check(WireSchema older, WireSchema newer, Direction direction, Policy policy, long... steps) {
        return UNDECIDED;
    }

    static List<Violation> violations(
            CompatibilityLevel level, List<WireSchema> earlier, WireSchema newer, Policy policy) {
        return level == CompatibilityLevel.NONE ? List.of() : List.of(new Violation(0, Direction.BACKWARD, UNDECIDED));
    }
}
