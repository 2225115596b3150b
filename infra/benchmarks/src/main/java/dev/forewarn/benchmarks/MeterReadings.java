package dev.forewarn.benchmarks;

import java.time.Instant;

/** A contract with six rules, and records for it: what a gas meter reports. One in a hundred is bad. */
final class MeterReadings {
    static final Instant NOW = Instant.parse("2027-06-01T00:00:00Z");
    static final int BAD_EVERY = 100;

    static final String SCHEMA = """
            {"$schema": "http://json-schema.org/draft-07/schema#", "type": "object",
             "required": ["reading_id", "meter", "tariff", "volume", "dials", "read_at"],
             "properties": {
               "reading_id": {"type": "string", "pattern": "^rd_[0-9a-f]{12}$"},
               "meter": {"type": "string", "maxLength": 20},
               "tariff": {"type": "string", "enum": ["DAY", "NIGHT", "FLAT"]},
               "volume": {"type": "number", "minimum": 0},
               "battery": {"type": "integer", "minimum": 0, "maximum": 100},
               "dials": {"type": "array", "minItems": 1, "items": {"$ref": "#/definitions/dial"}},
               "read_at": {"type": "string", "format": "date-time"}},
             "definitions": {"dial": {"type": "object", "required": ["name", "count"],
               "properties": {"name": {"type": "string"}, "count": {"type": "integer"}}}}}
            """;

    /** The contract refers to its schema as {@code reading.json}. */
    static final String CONTRACT = """
            apiVersion: data-contracts/v1
            kind: DataContract
            metadata: {name: readings, version: 1.0.0, owner: metering}
            schema: {format: json-schema, path: reading.json}
            quality_rules:
              - {field: reading_id, rule: not_null, severity: critical}
              - {field: volume, rule: value > 0, severity: critical}
              - {field: tariff, rule: "value in ['DAY', 'NIGHT']"}
              - {field: dials, rule: array_length >= 1}
              - {field: 'dials[].count', rule: value >= 0}
              - {field: read_at, rule: "value <= now() + interval '5 minutes'", severity: warning}
            """;

    private MeterReadings() {}

    static String json(long number) {
        return "{\"reading_id\":\"rd_" + Long.toHexString(1L << 44 | number) + "\",\"meter\":\"M-" + number * 7919
                + "\",\"tariff\":\"" + (number % 3 == 0 ? "DAY" : "NIGHT") + "\",\"volume\":" + (1 + number % 900) + "."
                + number % 97
                + ",\"battery\":" + (number % BAD_EVERY == 0 ? 101 : number % 100)
                + ",\"dials\":[{\"name\":\"main\",\"count\":" + number + "},{\"name\":\"test\",\"count\":" + number % 10
                + "}],\"read_at\":\"" + NOW.minusSeconds(number) + "\"}";
    }
}
