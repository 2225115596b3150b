package dev.forewarn.engine.wire;

/** What a JSON writer is taken to send. Avro and Protobuf are the same under both. */
public enum JsonWriterPolicy {
    /** Any document that its schema allows. */
    STRICT,
    /** Only the properties that it declares, even where its schema would allow others. */
    LENIENT
}
