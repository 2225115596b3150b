package dev.forewarn.engine.wire.json;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.wire.Budget;
import dev.forewarn.engine.wire.Direction;
import dev.forewarn.engine.wire.Outcome;
import dev.forewarn.engine.wire.Policy;
import dev.forewarn.engine.wire.Verdict;
import dev.forewarn.engine.wire.Witness;
import dev.forewarn.engine.wire.json.Formula.Claim;
import dev.forewarn.engine.wire.json.pattern.Patterns;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Whether every document that one JSON Schema allows is valid for another. */
public final class JsonComparison {
    private static final String OPEN_MODEL =
            " The property is one that %s does not declare, but its open model allows it."
                    + " If writers send only what they declare, use the LENIENT policy, under which this is compatible.";

    private final SchemaGraph writer;
    private final SchemaGraph reader;
    private final Direction direction;
    private final Budget budget;
    private final Search search;

    private JsonComparison(SchemaGraph writer, SchemaGraph reader, Direction direction, Budget budget) {
        this.writer = writer;
        this.reader = reader;
        this.direction = direction;
        this.budget = budget;
        this.search = new Search(new Patterns(budget), budget);
    }

    public static Outcome check(
            SchemaGraph writer, SchemaGraph reader, Direction direction, Policy policy, Budget budget) {
        if (writer.document().equals(reader.document()) && writer.referenced().equals(reader.referenced())) {
            return Outcome.compatible();
        }
        return new JsonComparison(writer, reader, direction, budget).outcome(policy);
    }

    private Outcome outcome(Policy policy) {
        Answer strict = outside(Node.ANYTHING);
        if (strict.isNone()) {
            return Outcome.compatible();
        }
        if (policy == Policy.LENIENT) {
            return lenient();
        }
        Outcome outcome = confirmed(strict);
        try {
            // A witness made of declared properties is the more telling one. If there is none, the message says so.
            Outcome lenient = lenient();
            if (lenient.passes() && outcome.witness() != null) {
                return Outcome.incompatible(
                        outcome.witness(), outcome.reason() + OPEN_MODEL.formatted(direction.writer()));
            }
            return lenient.verdict() == Verdict.INCOMPATIBLE ? lenient : outcome;
        } catch (Budget.Exhausted e) {
            return outcome;
        }
    }

    private Outcome lenient() {
        Answer answer = outside(DeclaredProperties.of(writer.root(), budget));
        return answer.isNone() ? Outcome.compatible() : confirmed(answer);
    }

    private Answer outside(Node sent) {
        return search.find(List.of(Claim.valid(writer.root()), Claim.valid(sent), Claim.invalid(reader.root())));
    }

    private Outcome confirmed(Answer answer) {
        Outcome undecided = Outcome.unknown(
                answer.doubt() == null
                        ? "The schemas seem to differ, but the validator did not confirm the document that was found."
                        : "The comparison could not decide " + answer.doubt() + ".");
        if (answer.value() == null) {
            return undecided;
        }
        budget.workOn("the size of a document that would show the difference");
        // Four times: the text, the validator's copy, and its two readings.
        IntStream.range(0, 4).forEach(copy -> search.evaluator.weighed(requireNonNull(answer.value())));
        String json = JsonText.write(answer.value());
        try {
            JsonNode document = JsonText.read(json);
            if (new ReferenceValidator(writer, search.patterns, budget)
                    .objection(document)
                    .isPresent()) {
                return undecided;
            }
            return new ReferenceValidator(reader, search.patterns, budget)
                    .objection(document)
                    .map(objection -> Outcome.incompatible(
                            new Witness(json, null),
                            "Valid for %s, but rejected by %s%s."
                                    .formatted(direction.writer(), direction.reader(), objection)))
                    .orElse(undecided);
        } catch (Budget.Exhausted e) {
            throw e;
        } catch (RuntimeException e) {
            return Outcome.unknown(
                    "The schemas seem to differ, but the validator could not check the document that was found: "
                            + e.getMessage());
        }
    }
}
