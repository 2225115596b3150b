package dev.forewarn.cli.guard;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Decodes the records of one Avro schema. */
final class AvroPayload {

    private static final int DEEPEST = 400;

    /** Nulls and empty records take no bytes, so a payload's size does not bound their number. */
    private static final int MOST_VALUES_WITHOUT_BYTES = 100_000;

    private static final int VALUES_PER_BYTE = 4;

    private final Schema schema;
    private final GenericDatumReader<Object> reader;

    AvroPayload(Schema schema) {
        this.schema = schema;
        this.reader = new GenericDatumReader<>(schema, schema, new GenericData().setFastReaderEnabled(false)) {
            /** Ignores the class that a schema may name for strings, so that no schema can have a class loaded. */
            @Override
            protected Class<?> findStringClass(Schema string) {
                return String.class;
            }
        };
    }

    GenericRecord decode(ByteBuffer payload) throws UndecodableException {
        try {
            BinaryDecoder decoder = decoderOf(payload);
            new LengthCheck(decoder, MOST_VALUES_WITHOUT_BYTES + (long) VALUES_PER_BYTE * payload.remaining())
                    .skip(schema, 0);
            if (!decoder.isEnd()) {
                throw new UndecodableException("bytes are left over after its Avro record");
            }
            if (reader.read(null, decoderOf(payload)) instanceof GenericRecord record) {
                return record;
            }
            throw new UndecodableException("its Avro value is no record");
        } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
            throw mismatch();
        }
    }

    private static BinaryDecoder decoderOf(ByteBuffer payload) {
        return DecoderFactory.get()
                .binaryDecoder(payload.array(), payload.arrayOffset() + payload.position(), payload.remaining(), null);
    }

    private static UndecodableException mismatch() {
        return new UndecodableException("it is cut off, or was not written with the Avro schema that it names");
    }

    /**
     * Checks a payload's lengths without allocating. Avro's reader allocates whatever a length claims, so five wrong
     * bytes could otherwise crash the guard, and again at each restart.
     */
    private static final class LengthCheck {
        private final BinaryDecoder in;
        private long valuesLeft;

        LengthCheck(BinaryDecoder in, long mostValues) {
            this.in = in;
            this.valuesLeft = mostValues;
        }

        void skip(Schema type, int depth) throws IOException, UndecodableException {
            if (depth > DEEPEST || --valuesLeft < 0) {
                throw new UndecodableException("its Avro record is nested too deeply, or claims too many values");
            }
            switch (type.getType()) {
                case NULL -> {}
                case BOOLEAN -> in.skipFixed(1);
                case INT -> in.readInt();
                case LONG -> in.readLong();
                case FLOAT -> in.skipFixed(Float.BYTES);
                case DOUBLE -> in.skipFixed(Double.BYTES);
                case FIXED -> in.skipFixed(type.getFixedSize());
                case STRING, BYTES -> skipText();
                case ENUM -> below(type.getEnumSymbols().size(), in.readInt());
                case UNION -> skip(type.getTypes().get(below(type.getTypes().size(), in.readInt())), depth + 1);
                case ARRAY, MAP -> skipBlocks(type, depth);
                case RECORD -> {
                    for (Schema.Field field : type.getFields()) {
                        skip(field.schema(), depth + 1);
                    }
                }
            }
        }

        private void skipBlocks(Schema type, int depth) throws IOException, UndecodableException {
            boolean map = type.getType() == Schema.Type.MAP;
            for (long count = in.readLong(); count != 0; count = in.readLong()) {
                if (count < 0) {
                    in.readLong();
                }
                for (long left = count; left != 0; left -= Long.signum(count)) {
                    if (map) {
                        skipText();
                    }
                    skip(map ? type.getValueType() : type.getElementType(), depth + 1);
                }
            }
        }

        private void skipText() throws IOException, UndecodableException {
            in.skipFixed(below(Integer.MAX_VALUE, in.readLong()));
        }

        private static int below(int limit, long number) throws UndecodableException {
            if (number < 0 || number >= limit) {
                throw mismatch();
            }
            return (int) number;
        }
    }
}
