package dev.forewarn.simulation.heap;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonValue;

/** MongoDB's filters and updates. An operator that is not here fails by its name. */
final class Expressions {
    static final Comparator<BsonValue> ORDER = (one, other) -> one.isNumber()
            ? Long.compare(one.asNumber().longValue(), other.asNumber().longValue())
            : one.asString().compareTo(other.asString());

    private Expressions() {}

    static boolean matches(BsonDocument document, BsonDocument filter) {
        for (Map.Entry<String, BsonValue> part : filter.entrySet()) {
            boolean holds = switch (part.getKey()) {
                case "$and" -> part.getValue().asArray().stream().allMatch(one -> matches(document, one.asDocument()));
                case "$or" -> part.getValue().asArray().stream().anyMatch(one -> matches(document, one.asDocument()));
                default -> meets(valuesOf(document, part.getKey()), part.getValue());
            };
            if (!holds) {
                return false;
            }
        }
        return true;
    }

    static void update(BsonDocument document, BsonDocument update, boolean inserted) {
        update.forEach((operator, changes) -> changes.asDocument().forEach((path, value) -> {
            if (inserted || !operator.equals("$setOnInsert")) {
                change(document, path, operator, value);
            }
        }));
    }

    /** An array stands for its items, and what is missing for null. */
    static List<BsonValue> valuesOf(BsonDocument document, String field) {
        if (field.startsWith("$") || field.contains(".")) {
            throw new NotSimulatedError("A filter on " + field);
        }
        BsonValue value = document.get(field, BsonNull.VALUE);
        return value.isArray() ? value.asArray() : List.of(value);
    }

    private static boolean meets(List<BsonValue> values, BsonValue condition) {
        if (!condition.isDocument()) {
            return values.contains(condition);
        }
        return condition.asDocument().entrySet().stream().allMatch(test -> switch (test.getKey()) {
            case "$in" -> values.stream().anyMatch(test.getValue().asArray()::contains);
            case "$ne" -> !values.contains(test.getValue());
            case "$gt" -> compares(values, test.getValue(), order -> order > 0);
            case "$gte" -> compares(values, test.getValue(), order -> order >= 0);
            case "$lt" -> compares(values, test.getValue(), order -> order < 0);
            case "$lte" -> compares(values, test.getValue(), order -> order <= 0);
            default -> throw new NotSimulatedError("The filter " + test.getKey());
        });
    }

    private static boolean compares(List<BsonValue> values, BsonValue bound, IntPredicate wanted) {
        return values.stream().anyMatch(value -> !value.isNull() && wanted.test(ORDER.compare(value, bound)));
    }

    private static void change(BsonDocument document, String path, String operator, BsonValue value) {
        String[] steps = path.split("\\.", 2);
        if (steps.length == 2) {
            BsonValue inner = document.computeIfAbsent(steps[0], missing -> new BsonDocument());
            change(inner.asDocument(), steps[1], operator, value);
            return;
        }
        switch (operator) {
            case "$set", "$setOnInsert" -> document.put(path, value);
            case "$unset" -> document.remove(path);
            case "$max" -> document.merge(path, value, (was, is) -> ORDER.compare(was, is) < 0 ? is : was);
            case "$min" -> document.merge(path, value, (was, is) -> ORDER.compare(was, is) > 0 ? is : was);
            case "$inc" ->
                document.merge(
                        path,
                        value,
                        (was, by) -> new BsonInt64(
                                was.asNumber().longValue() + by.asNumber().longValue()));
            default -> throw new NotSimulatedError("The update " + operator);
        }
    }
}
