package dev.forewarn.engine.wire.avro;

import dev.forewarn.engine.wire.StepBudget;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.avro.Schema;

/**
 * Charges the budget for Avro's resolver before it runs. The resolver tries a written record against each record of the
 * reader's union and keeps every attempt, so wide unions cost the product of both schemas' sizes.
 */
final class ResolutionSize {
    private final Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private long weight;
    private long widestUnion;

    private ResolutionSize(Schema schema) {
        add(schema);
    }

    static void charge(Schema writer, Schema reader, StepBudget budget) {
        long attempts = new ResolutionSize(reader).widestUnion;
        if (attempts > 1) {
            budget.workOn("a union of " + attempts + " records");
            budget.spend(attempts * new ResolutionSize(writer).weight);
        }
    }

    private void add(Schema type) {
        switch (type.getType()) {
            case RECORD -> {
                if (seen.add(type)) {
                    weight += 10 + 2L * type.getFields().size();
                    type.getFields().forEach(field -> add(field.schema()));
                }
            }
            case UNION -> {
                widestUnion = Math.max(
                        widestUnion,
                        type.getTypes().stream()
                                .filter(branch -> branch.getType() == Schema.Type.RECORD)
                                .count());
                type.getTypes().forEach(this::add);
            }
            case ARRAY -> add(type.getElementType());
            case MAP -> add(type.getValueType());
            default -> {}
        }
    }
}
