package dev.forewarn.engine.wire.avro;

import dev.forewarn.engine.wire.Witness;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.io.ResolvingDecoder;
import org.jspecify.annotations.Nullable;

/** Writes a record with Avro's encoder and reads it with Avro's decoder, logical types applied. */
final class AvroRoundTrip {
    private final Schema writer;
    private final Schema reader;
    private final GenericData data = new GenericData();

    AvroRoundTrip(Schema writer, Schema reader) {
        this.writer = writer;
        this.reader = reader;
        Stream.of(
                        new Conversions.DecimalConversion(),
                        new Conversions.BigDecimalConversion(),
                        new Conversions.UUIDConversion(),
                        new Conversions.DurationConversion(),
                        new TimeConversions.DateConversion(),
                        new TimeConversions.TimeMillisConversion(),
                        new TimeConversions.TimeMicrosConversion(),
                        new TimeConversions.TimestampMillisConversion(),
                        new TimeConversions.TimestampMicrosConversion(),
                        new TimeConversions.TimestampNanosConversion(),
                        new TimeConversions.LocalTimestampMillisConversion(),
                        new TimeConversions.LocalTimestampMicrosConversion(),
                        new TimeConversions.LocalTimestampNanosConversion())
                .forEach(data::addLogicalTypeConversion);
    }

    /** The record as a witness, if the writer's schema reads it back and the reader's fails on it or misreads it. */
    Optional<Witness> confirm(AvroHazard hazard, @Nullable Object record) {
        try {
            ByteArrayOutputStream binary = new ByteArrayOutputStream();
            write(record, EncoderFactory.get().binaryEncoder(binary, null));
            byte[] bytes = binary.toByteArray();
            if (!fails(hazard, read(writer, bytes), bytes)) {
                return Optional.empty();
            }
            ByteArrayOutputStream json = new ByteArrayOutputStream();
            write(record, EncoderFactory.get().jsonEncoder(writer, json));
            return Optional.of(Witness.binary(json.toString(StandardCharsets.UTF_8), bytes));
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    private boolean fails(AvroHazard hazard, @Nullable Object written, byte[] bytes) {
        Object read;
        try {
            read = read(reader, bytes);
        } catch (IOException | RuntimeException e) {
            return true;
        }
        return hazard.misread().test(at(hazard.route(), written, true), at(hazard.route(), read, false));
    }

    private static @Nullable Object at(AvroPath route, @Nullable Object root, boolean asWritten) {
        Object value = root;
        for (AvroPath step : route.steps()) {
            if (step.field() != null && value instanceof GenericRecord record) {
                value = asWritten ? record.get(step.index()) : record.get(step.field());
            } else if (!step.label().isEmpty() && value instanceof List<?> list) {
                value = list.get(0);
            } else if (!step.label().isEmpty() && value instanceof Map<?, ?> map) {
                value = map.values().iterator().next();
            }
        }
        return value;
    }

    private void write(@Nullable Object record, Encoder encoder) throws IOException {
        new GenericDatumWriter<@Nullable Object>(writer, new GenericData()).write(record, encoder);
        encoder.flush();
    }

    private @Nullable Object read(Schema as, byte[] bytes) throws IOException {
        return new UncachedReader(writer, as, data).readOne(bytes);
    }

    /**
     * A reader that avoids Avro's usual entry point, which caches every pair of schemas for ever and loads the classes
     * that a schema names in {@code java-class}.
     */
    private static final class UncachedReader extends GenericDatumReader<Object> {
        UncachedReader(Schema writer, Schema reader, GenericData data) {
            super(writer, reader, data);
        }

        @Nullable
        Object readOne(byte[] bytes) throws IOException {
            DecoderFactory decoders = DecoderFactory.get();
            ResolvingDecoder decoder = decoders.resolvingDecoder(
                    Schema.applyAliases(getSchema(), getExpected()),
                    getExpected(),
                    decoders.binaryDecoder(bytes, null));
            Object record = read(null, getExpected(), decoder);
            decoder.drain();
            return record;
        }
    }
}
