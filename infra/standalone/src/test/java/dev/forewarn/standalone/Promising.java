package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fresh contract of orders with service levels, and reports on its data. */
public final class Promising {

    public final Orders orders = new Orders();
    public final Key owner = orders.owner;
    public final String id = orders.id;

    /** @param levels each as an ODCS property and its value, with a colon between them */
    public Promising(String... levels) {
        publish("1.1.0", levels);
    }

    public void publish(String version, String... levels) {
        String file = orders.v1.version(version)
                + Stream.of(levels)
                        .map(level -> "{property: " + level.replaceFirst(": ", ", value: '") + "'}")
                        .collect(Collectors.joining(", ", "slaProperties: [", "]\n"));
        assertThat(owner.upload("POST", "/contracts/" + id + "/proposals", file)
                        .expect(201)
                        .at("/state"))
                .isEqualTo("PUBLISHED");
        health();
    }

    /** @param fields the JSON fields beside the contract */
    public Reply observe(String fields, Object... arguments) {
        return report(owner, fields.formatted(arguments)).expect(202);
    }

    public Reply report(Key key, String fields) {
        return key.post("/observations", "{'contract': '%s', " + fields + "}", id);
    }

    public Reply health() {
        return owner.get("/health/" + id).expect(200);
    }

    /** Each as "KIND STATE duration", the latest first. */
    public List<String> incidents() {
        return owner.get("/incidents?contract=" + id).expect(200).each("/items", "kind", "state", "duration");
    }

    /** As JSON: one rule on this field was broken so often. */
    public static String broken(String field, String severity, int count) {
        return "{'rule': '%1$s:check', 'field': '%1$s', 'severity': '%2$s', 'count': %3$d, 'message': 'must be right'}"
                .formatted(field, severity, count);
    }
}
