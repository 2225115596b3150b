package dev.forewarn.engine.wire.avro;

import dev.forewarn.engine.wire.StepBudget;
import java.util.IdentityHashMap;
import org.apache.avro.Schema;

/**
 * Charges the budget for the grammar that Avro's decoder builds. The grammar inlines each record wherever it is used, so a
 * short schema could exhaust the heap.
 */
final class GrammarSize {
    private final IdentityHashMap<Schema, Long> sizes = new IdentityHashMap<>();
    private final StepBudget budget;

    GrammarSize(StepBudget budget) {
        this.budget = budget;
    }

    long charge(Schema type) {
        Long known = sizes.putIfAbsent(type, 1L);
        if (known != null) {
            return known;
        }
        long size = 1;
        switch (type.getType()) {
            case RECORD ->
                size += type.getFields().stream()
                        .mapToLong(field -> 1 + charge(field.schema()))
                        .sum();
            case UNION -> type.getTypes().forEach(branch -> budget.spend(charge(branch)));
            case ARRAY -> budget.spend(charge(type.getElementType()));
            case MAP -> budget.spend(charge(type.getValueType()));
            default -> {}
        }
        budget.spend(4 * size);
        sizes.put(type, size);
        return size;
    }
}
