package dev.forewarn.engine.wire.avro;

import dev.forewarn.engine.wire.Budget;
import dev.forewarn.engine.wire.Direction;
import dev.forewarn.engine.wire.Outcome;
import dev.forewarn.engine.wire.Witness;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/** Whether one Avro schema reads all that another can write. */
public final class AvroComparison {

    private AvroComparison() {}

    public static Outcome check(Schema writer, Schema reader, Direction direction, Budget budget) {
        List<Hazard> hazards = Resolution.hazards(writer, reader, direction, budget);
        if (hazards.isEmpty()) {
            return Outcome.compatible();
        }
        budget.workOn("the size of a record that would show the fault. "
                + said(hazards.get(0)).replaceFirst("\\.$", ""));
        Trial trial = new Trial(writer, reader);
        for (Hazard hazard : hazards) {
            GrammarSize grammar = new GrammarSize(budget);
            grammar.charge(writer);
            grammar.charge(reader);
            Optional<Witness> witness = attempt(hazard, writer, trial, budget);
            if (witness.isPresent()) {
                return Outcome.incompatible(witness.get(), said(hazard));
            }
        }
        return Outcome.unknown(said(hazards.get(0)) + " No record could be made that shows it.");
    }

    private static Optional<Witness> attempt(Hazard hazard, Schema writer, Trial trial, Budget budget) {
        try {
            return trial.confirm(
                    hazard,
                    new Samples(budget).reaching(hazard, writer, hazard.route().steps()));
        } catch (Samples.Uninhabited e) {
            return Optional.empty();
        }
    }

    private static String said(Hazard hazard) {
        return hazard.route().says(hazard.problem());
    }
}
