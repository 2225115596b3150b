package dev.forewarn.engine.wire;

import dev.forewarn.engine.schema.WireCompatibility;
import dev.forewarn.engine.schema.WireSchema;

/** Short ways to write schemas in tests: single quotes stand for double ones. */
final class Schemas {

    private Schemas() {}

    static WireSchema json(String text) {
        return WireSchema.parse(SchemaFormat.JSON, quoted(text));
    }

    static WireSchema avro(String text) {
        return WireSchema.parse(SchemaFormat.AVRO, quoted(text));
    }

    static WireSchema avroRecord(String fields) {
        return avro("{'type':'record','name':'Parcel','fields':[" + fields + "]}");
    }

    /** proto3, unless the text says otherwise. */
    static WireSchema proto(String text) {
        boolean declared = text.startsWith("syntax") || text.startsWith("edition");
        return WireSchema.parse(SchemaFormat.PROTOBUF, quoted((declared ? "" : "syntax = 'proto3';") + text));
    }

    static String quoted(String text) {
        return text.replace('\'', '"');
    }

    /** The backward and the forward verdict by their first letters, such as {@code CI}. */
    static String verdicts(WireSchema older, WireSchema newer, JsonWriterPolicy policy) {
        WireComparison comparison = WireCompatibility.compare(older, newer, policy);
        return "" + comparison.backward().verdict().name().charAt(0)
                + comparison.forward().verdict().name().charAt(0);
    }

    static WireOutcome backward(WireSchema older, WireSchema newer) {
        return WireCompatibility.check(older, newer, Direction.BACKWARD, JsonWriterPolicy.STRICT);
    }
}
