package dev.forewarn.engine.wire.avro;

import dev.forewarn.engine.wire.Direction;
import dev.forewarn.engine.wire.StepBudget;
import dev.forewarn.engine.wire.WireOutcome;
import dev.forewarn.engine.wire.Witness;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/** Whether one Avro schema reads all that another can write. */
public final class AvroComparison {

    private AvroComparison() {}

    public static WireOutcome check(Schema writer, Schema reader, Direction direction, StepBudget budget) {
        List<AvroHazard> hazards = AvroResolution.hazards(writer, reader, direction, budget);
        if (hazards.isEmpty()) {
            return WireOutcome.compatible();
        }
        budget.workOn("the size of a record that would show the fault. "
                + describe(hazards.get(0)).replaceFirst("\\.$", ""));
        AvroRoundTrip trial = new AvroRoundTrip(writer, reader);
        for (AvroHazard hazard : hazards) {
            GrammarSize grammar = new GrammarSize(budget);
            grammar.charge(writer);
            grammar.charge(reader);
            Optional<Witness> witness = attempt(hazard, writer, trial, budget);
            if (witness.isPresent()) {
                return WireOutcome.incompatible(witness.get(), describe(hazard));
            }
        }
        return WireOutcome.unknown(describe(hazards.get(0)) + " No record could be made that shows it.");
    }

    private static Optional<Witness> attempt(AvroHazard hazard, Schema writer, AvroRoundTrip trial, StepBudget budget) {
        try {
            return trial.confirm(
                    hazard,
                    new AvroSamples(budget)
                            .reaching(hazard, writer, hazard.route().steps()));
        } catch (AvroSamples.NoFiniteValue e) {
            return Optional.empty();
        }
    }

    private static String describe(AvroHazard hazard) {
        return hazard.route().describe(hazard.problem());
    }
}
