package dev.forewarn.cli.guard;

import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.quality.Severity;
import dev.forewarn.engine.quality.Validator;
import dev.forewarn.engine.quality.Verdict;
import dev.forewarn.engine.quality.Violation;
import dev.forewarn.engine.wire.SchemaFormat;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * One version of a contract, ready to judge records.
 *
 * @param major none where a file has no version
 * @param timeField none where the event time is Kafka's timestamp
 */
record RecordValidator(
        String contract,
        @Nullable Integer major,
        String version,
        Model model,
        Set<String> locations,
        Validator validator,
        TopicEncoding encoding,
        @Nullable String timeField) {

    private static final Verdict TOMBSTONE = new Verdict(List.of(), null);

    /**
     * For the rules, "now" is when the record was written. Its verdict is then the same when it is read late, or again
     * after a crash.
     */
    Verdict judge(ConsumerRecord<byte[], byte[]> record, WriterSchemas schemas, Instant now) {
        byte[] value = record.value();
        if (value == null) {
            return TOMBSTONE;
        }
        Instant written = writtenAt(record, now);
        try {
            Header id = record.headers().lastHeader(FramedValue.HEADER);
            FramedValue frame = FramedValue.of(value, id == null ? null : id.value());
            if (frame == null) {
                encoding.require(SchemaFormat.JSON);
                return validator.checkJson(value, written);
            }
            WriterSchemas.Entry schema = schemas.of(frame.schema());
            if (schema.format() != null) {
                encoding.require(schema.format());
            }
            return schema.reader().check(frame, validator, written);
        } catch (UndecodableException e) {
            Violation unreadable = new Violation(
                    Violation.UNREADABLE,
                    model.path(),
                    Severity.CRITICAL,
                    "must be a record that can be read",
                    e.getMessage());
            return new Verdict(List.of(unreadable), null);
        }
    }

    static Instant writtenAt(ConsumerRecord<?, ?> record, Instant now) {
        return record.timestamp() < 0 || record.timestamp() > now.toEpochMilli()
                ? now
                : Instant.ofEpochMilli(record.timestamp());
    }

    /** None for a violation by the whole record. */
    static @Nullable String fieldOf(Violation violation) {
        return violation.field().equals(violation.field().model())
                ? null
                : violation.field().withoutModel();
    }

    static String shortened(String text, int most) {
        return text.length() <= most
                ? text
                : text.substring(0, Character.isHighSurrogate(text.charAt(most - 2)) ? most - 2 : most - 1) + "…";
    }

    @Override
    public String toString() {
        return (contract + " " + version).strip();
    }
}
