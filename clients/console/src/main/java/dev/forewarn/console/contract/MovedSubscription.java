package dev.forewarn.console.contract;

import dev.forewarn.client.Contracts;
import dev.forewarn.client.Finding;
import java.util.List;

/** Drafts a subscription's move to another major, with renamed fields under their new names. */
final class MovedSubscription {
    private MovedSubscription() {}

    static Contracts.Subscription of(Contracts.Subscription old, int major, List<Finding> changes) {
        List<String> fields = old.fields() == null
                ? null
                : old.fields().stream().map(field -> renamed(field, changes)).toList();
        return new Contracts.Subscription(old.contract(), old.team(), old.consumer(), List.of(major), fields);
    }

    private static String renamed(String field, List<Finding> changes) {
        String name = field;
        for (Finding change : changes) {
            String path = change.path();
            if (change.rule().equals("field-renamed")
                    && path != null
                    && change.after() != null
                    && new FieldName(path, path.substring(path.indexOf('.') + 1)).is(name)) {
                name = change.after();
            }
        }
        return name;
    }
}
