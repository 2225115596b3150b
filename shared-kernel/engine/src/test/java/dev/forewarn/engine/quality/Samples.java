package dev.forewarn.engine.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.read.Contracts;
import java.time.Instant;
import java.util.List;

/** Contracts and records for the tests of rules. */
final class Samples {
    static final Instant NOW = Instant.parse("2027-01-31T12:00:00Z");

    private Samples() {}

    /** A parcel's schema with one rule. */
    static String parcels(String field, String rule) {
        return """
                apiVersion: data-contracts/v1
                kind: DataContract
                metadata: {name: parcels, version: 1.0.0, owner: depot}
                schema:
                  format: json-schema
                  inline:
                    type: object
                    properties:
                      id: {type: [string, "null"]}
                      grams: {type: integer}
                      price: {type: number}
                      fragile: {type: boolean}
                      sent: {type: string, format: date-time}
                      due: {type: string, format: date}
                      seen: {type: string}
                      to: {type: object, properties: {city: {type: string}}}
                      boxes: {type: array, items: {type: object, properties: {net: {type: integer}, gross: {type: integer}}}}
                quality_rules:
                  - {rule: %s%s}
                """.formatted(
                        JsonWriter.canonical(rule), field == null ? "" : ", field: " + JsonWriter.canonical(field));
    }

    static Validator validator(String contract) {
        return Validator.of(Contracts.read(contract));
    }

    /** @param record JSON with single quotes */
    static Datum datum(String record) {
        return Datum.json(Contracts.json(record));
    }

    static List<String> broken(Validator validator, String record) {
        return rules(validator.checkJson(Contracts.json(record).getBytes(UTF_8), NOW));
    }

    static List<String> rules(Verdict verdict) {
        return verdict.violations().stream().map(Violation::rule).toList();
    }
}
