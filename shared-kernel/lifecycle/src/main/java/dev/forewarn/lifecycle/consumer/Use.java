package dev.forewarn.lifecycle.consumer;

import dev.forewarn.events.id.ConsumerId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that remains on a major.
 *
 * @param declared whether it has a subscription to it
 * @param fields none where it uses all
 */
public record Use(
        ConsumerId consumer, boolean declared, @Nullable List<String> fields) {

    public static List<ConsumerId> consumers(List<Use> uses) {
        return uses.stream().map(Use::consumer).toList();
    }

    /** All that either uses. */
    public Use plus(Use other) {
        return new Use(
                consumer,
                declared || other.declared,
                fields == null || other.fields == null
                        ? null
                        : Stream.concat(fields.stream(), other.fields.stream())
                                .distinct()
                                .sorted()
                                .toList());
    }
}
