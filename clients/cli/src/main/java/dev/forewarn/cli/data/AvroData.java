package dev.forewarn.cli.data;

import dev.forewarn.cli.table.TableException;
import dev.forewarn.engine.quality.Datum;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Reads the records of an Avro container file, by the schema that it was written with. */
final class AvroData {
    private static final int LONGEST_HEADER = 16 << 20;

    private AvroData() {}

    static void read(BufferedInputStream bytes, Consumer<DataRow> rows) throws IOException {
        byte[] marker = syncMarker(bytes);
        Tail tail = new Tail(bytes);
        long number = 0;
        try (DataFileStream<GenericRecord> records = new DataFileStream<>(
                tail, new GenericDatumReader<>(null, null, new GenericData().setFastReaderEnabled(false)))) {
            if (records.getSchema().getType() != Schema.Type.RECORD) {
                throw new TableException("the file holds values of the type "
                        + records.getSchema().getName() + ", and not records.");
            }
            GenericRecord record;
            while ((record = next(records, tail, marker)) != null) {
                rows.accept(DataRow.ofJson(++number, Datum.avro(record), record::toString));
            }
        } catch (AvroRuntimeException
                | IndexOutOfBoundsException
                | UnsupportedOperationException
                | StackOverflowError e) {
            throw new TableException("the Avro file cannot be read after record " + number + ": " + e.getMessage());
        } catch (NoClassDefFoundError e) {
            throw new TableException(
                    "Forewarn cannot unpack this Avro file. Write it with the codec deflate, snappy or bzip2.");
        }
        // Avro's reader takes a truncated block for the end of the file. A complete file ends with its sync marker.
        if (!Arrays.equals(tail.last, marker)) {
            throw new TableException("the file is cut short after record " + number + ".");
        }
    }

    /** Returns null at the end of the file, and also if it is truncated, where Avro's reader fails in several ways. */
    private static @Nullable GenericRecord next(DataFileStream<GenericRecord> records, Tail tail, byte[] marker) {
        try {
            return records.hasNext() ? records.next() : null;
        } catch (RuntimeException e) {
            if (tail.ended && !Arrays.equals(tail.last, marker)) {
                return null;
            }
            throw e instanceof AvroRuntimeException ? e : new AvroRuntimeException("a block is damaged", e);
        }
    }

    private static byte[] syncMarker(BufferedInputStream bytes) throws IOException {
        bytes.mark(LONGEST_HEADER);
        BinaryDecoder header = DecoderFactory.get().directBinaryDecoder(bytes, null);
        byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
        try {
            header.skipFixed(DataFileConstants.MAGIC.length);
            for (long entries = header.readMapStart(); entries > 0; entries = header.mapNext()) {
                for (long i = 0; i < entries; i++) {
                    header.skipString();
                    header.skipBytes();
                }
            }
            header.readFixed(marker);
        } catch (AvroRuntimeException | UnsupportedOperationException e) {
            throw new TableException("the Avro file's header is damaged: " + e.getMessage());
        }
        bytes.reset();
        bytes.mark(0);
        return marker;
    }

    /** Remembers the last bytes that were read. */
    private static final class Tail extends FilterInputStream {
        private final byte[] last = new byte[DataFileConstants.SYNC_SIZE];
        private boolean ended;

        Tail(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] buffer, int offset, int most) throws IOException {
            int count = super.read(buffer, offset, most);
            ended |= count < 0;
            int fresh = Math.max(0, Math.min(count, last.length));
            System.arraycopy(last, fresh, last, 0, last.length - fresh);
            System.arraycopy(buffer, offset + Math.max(count, 0) - fresh, last, last.length - fresh, fresh);
            return count;
        }
    }
}
