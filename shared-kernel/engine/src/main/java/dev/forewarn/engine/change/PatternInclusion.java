package dev.forewarn.engine.change;

import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.schema.WireCompatibility;
import dev.forewarn.engine.schema.WireSchema;
import dev.forewarn.engine.wire.Direction;
import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.JsonWriterPolicy;
import dev.forewarn.engine.wire.SchemaFormat;
import dev.forewarn.engine.wire.WireOutcome;
import dev.forewarn.engine.wire.WireVerdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells whether one pattern matches all that another does, by asking the wire comparison about two small schemas. */
final class PatternInclusion {
    private static final int MOST_UNDECIDED = 3;
    private static final int MOST_QUESTIONS = 2000;
    private static final long STEPS = 200_000;

    private final Map<List<String>, Boolean> answers = new HashMap<>();
    private int undecided;

    /** Returns false also if the answer is unknown, or if this comparison has used up its budget for patterns. */
    boolean matchesAllOf(String wider, String narrower) {
        return answers.computeIfAbsent(List.of(wider, narrower), pair -> ask(wider, narrower));
    }

    private boolean ask(String wider, String narrower) {
        if (undecided >= MOST_UNDECIDED || answers.size() >= MOST_QUESTIONS) {
            return false;
        }
        try {
            WireOutcome outcome = WireCompatibility.check(
                    schema(narrower), schema(wider), Direction.BACKWARD, JsonWriterPolicy.STRICT, STEPS);
            undecided += outcome.verdict() == WireVerdict.UNKNOWN ? 1 : 0;
            return outcome.passes();
        } catch (InvalidSchemaException notAPattern) {
            return false;
        }
    }

    private static WireSchema schema(String pattern) {
        return WireSchema.parse(SchemaFormat.JSON, JsonWriter.canonical(Map.of("type", "string", "pattern", pattern)));
    }
}
