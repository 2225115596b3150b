package dev.forewarn.benchmarks;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Generates a contract with any number of fields, in each format that has its own reader. */
public enum WideContract {
    AVRO("avsc", "int", "long", "string"),
    JSON_SCHEMA("json", "integer", "number", "string"),
    PROTOBUF("proto", "int32", "int64", "string"),
    ODCS("yaml", "integer", "number", "string");

    private final String extension;
    private final String narrow;
    private final String wide;
    private final String other;

    WideContract(String extension, String narrow, String wide, String other) {
        this.extension = extension;
        this.narrow = narrow;
        this.wide = wide;
        this.other = other;
    }

    String fileName(String name) {
        return name + "." + extension;
    }

    String original(int fields) {
        return text(fields, index -> narrow);
    }

    /** Every tenth field is widened, which is backward compatible. */
    String widened(int fields) {
        return text(fields, index -> index % 10 == 0 ? wide : narrow);
    }

    /** As {@link #widened}, and the last field gets another type, so that both directions need a witness. */
    String broken(int fields) {
        return text(fields, index -> index == fields - 1 ? other : index % 10 == 0 ? wide : narrow);
    }

    private String text(int count, IntFunction<String> type) {
        List<String> fields = IntStream.range(0, count)
                .mapToObj(index -> field(index, type.apply(index)))
                .toList();
        return switch (this) {
            case AVRO ->
                "{\"type\": \"record\", \"name\": \"Wide\", \"fields\": [\n" + String.join(",\n", fields) + "]}";
            case JSON_SCHEMA -> "{\"type\": \"object\", \"properties\": {\n" + String.join(",\n", fields) + "}}";
            case PROTOBUF -> "syntax = \"proto3\";\nmessage Wide {\n" + String.join("\n", fields) + "}";
            case ODCS ->
                "apiVersion: v3.1.0\nkind: DataContract\nid: wide\nversion: 1.0.0\nstatus: active\n"
                        + "schema:\n- name: wide\n  properties:\n" + String.join("\n", fields);
        };
    }

    private String field(int index, String type) {
        return switch (this) {
            case AVRO -> "{\"name\": \"field_%d\", \"type\": \"%s\"}".formatted(index, type);
            case JSON_SCHEMA -> "\"field_%d\": {\"type\": \"%s\"}".formatted(index, type);
            case PROTOBUF -> "%s field_%d = %d;".formatted(type, index, 20_000 + index);
            case ODCS -> "  - {name: field_%d, logicalType: %s}".formatted(index, type);
        };
    }
}
