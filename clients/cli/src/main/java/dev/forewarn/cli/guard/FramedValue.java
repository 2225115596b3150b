package dev.forewarn.cli.guard;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record's value in Confluent's wire format, with its schema's id before the payload or in a header.
 *
 * @param schema its number or its GUID
 * @param afterId where the id was, from the next byte on; Protobuf's message indexes come there
 * @param payload the same buffer, unless the id was in a header
 */
record FramedValue(Object schema, ByteBuffer afterId, ByteBuffer payload) {

    static final String HEADER = "__value_schema_id";

    private static final byte BY_NUMBER = 0;
    private static final byte BY_GUID = 1;

    /** Returns null for a value with no schema id. JSON cannot be mistaken for one, as it starts with neither byte. */
    static @Nullable FramedValue of(byte[] value, byte @Nullable [] header) throws UndecodableException {
        if (header == null && (value.length == 0 || (value[0] != BY_NUMBER && value[0] != BY_GUID))) {
            return null;
        }
        ByteBuffer id = ByteBuffer.wrap(header == null ? value : header);
        try {
            Object schema = switch (id.get()) {
                case BY_NUMBER -> id.getInt();
                case BY_GUID -> new UUID(id.getLong(), id.getLong());
                default -> throw new UndecodableException("the header " + HEADER + " holds no schema's id");
            };
            return new FramedValue(schema, id, header == null ? id : ByteBuffer.wrap(value));
        } catch (BufferUnderflowException e) {
            throw new UndecodableException("it ends inside its schema's id");
        }
    }
}
