package dev.forewarn.standalone;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * An ODCS file of one topic, to be edited by a test. Its topic is {@code ID.vMAJOR} unless one is set.
 *
 * @param fields each with its further YAML keys, such as {@code required: true}
 */
public record Doc(
        String id, String owner, String version, String topic, Map<String, String> fields, Map<String, String> terms) {

    public static Doc of(String id, String owner) {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("order_id", "logicalType: string, required: true");
        fields.put("customer_id", "logicalType: string, required: true, description: Who placed it");
        fields.put("total", "logicalType: integer");
        fields.put("country", "logicalType: string, description: Where it goes");
        return new Doc(id, owner, "1.0.0", "", fields, Map.of());
    }

    public Doc version(String number) {
        return new Doc(id, owner, number, topic, fields, terms);
    }

    public Doc owner(String team) {
        return new Doc(id, team, version, topic, fields, terms);
    }

    public Doc topic(String name) {
        return new Doc(id, owner, version, name, fields, terms);
    }

    /** Keeps the topic of the first major. */
    public Doc inPlace() {
        return topic(id + ".v1");
    }

    public Doc with(String field, String keys) {
        Map<String, String> changed = new LinkedHashMap<>(fields);
        changed.put(field, keys);
        return new Doc(id, owner, version, topic, changed, terms);
    }

    public Doc without(String field) {
        Map<String, String> changed = new LinkedHashMap<>(fields);
        changed.remove(field);
        return new Doc(id, owner, version, topic, changed, terms);
    }

    /** 2.0.0, with {@code customer_id} renamed to {@code buyer_id}. */
    public Doc renamed() {
        return version("2.0.0").without("customer_id").with("buyer_id", fields.get("customer_id"));
    }

    public Doc term(String name, Object value) {
        Map<String, String> changed = new TreeMap<>(terms);
        changed.put(name, value.toString());
        return new Doc(id, owner, version, topic, fields, changed);
    }

    @Override
    public String toString() {
        StringBuilder yaml = new StringBuilder(
                """
                apiVersion: v3.1.0
                kind: DataContract
                id: %s
                version: %s
                status: active
                team: {name: %s}
                servers: [{server: production, type: kafka, host: "kafka.example.com:9092"}]
                schema:
                  - name: orders
                    physicalType: topic
                    physicalName: %s
                    properties:
                """.formatted(id, version, owner, topic.isEmpty() ? id + ".v" + version.split("\\.")[0] : topic));
        fields.forEach((name, keys) -> yaml.append("      - {name: %s, %s}\n".formatted(name, keys)));
        if (!terms.isEmpty()) {
            yaml.append("customProperties:\n");
            terms.forEach((name, value) -> yaml.append("  - {property: %s, value: %s}\n".formatted(name, value)));
        }
        return yaml.toString();
    }
}
