package dev.forewarn.engine.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Message;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** One record, in whichever form it came. It is decoded when it is checked. */
public final class Datum {
    private final Function<CompiledField, @Nullable Object> decoding;

    private Datum(Function<CompiledField, @Nullable Object> decoding) {
        this.decoding = decoding;
    }

    public static Datum json(byte[] json, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, json.length);
        return new Datum(compiled -> JsonValues.read(json, offset, length, compiled));
    }

    public static Datum json(String json) {
        byte[] bytes = json.getBytes(UTF_8);
        return json(bytes, 0, bytes.length);
    }

    public static Datum avro(GenericRecord record) {
        return new Datum(compiled -> AvroValues.read(record, compiled.avroReader()));
    }

    public static Datum protobuf(Message message) {
        return new Datum(compiled -> ProtobufValues.read(message));
    }

    /** Values by field name: text, numbers, booleans, {@code java.time} values, bytes, collections and maps. */
    public static Datum of(Map<String, ?> record) {
        return new Datum(compiled -> RuleValues.of(record));
    }

    /** A record that its reader could not take apart. */
    public static Datum unreadable(String why) {
        return new Datum(compiled -> {
            throw new UnreadableException(why);
        });
    }

    /** @throws UnreadableException if it cannot be decoded */
    @Nullable
    Object decode(CompiledField compiled) {
        return decoding.apply(compiled);
    }
}
