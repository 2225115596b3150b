package dev.forewarn.engine.wire;

/** Which documents a JSON producer is assumed to send. The policy makes no difference to Avro and Protobuf. */
public enum JsonWriterPolicy {
    /** Any document that its schema allows. */
    STRICT,
    /** Only the properties that it declares, even where its schema would allow others. */
    LENIENT
}
