package dev.forewarn.engine.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.schema.AvroSchema;
import dev.forewarn.engine.schema.WireCompatibility;
import dev.forewarn.engine.schema.WireSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;

class AvroPropertyTest {
    private static final List<String> PRIMITIVES =
            List.of("null", "boolean", "int", "long", "float", "double", "string", "bytes");

    private final Map<WireVerdict, Integer> verdicts = new EnumMap<>(WireVerdict.class);

    @Test
    void verdictsOnEditedSchemasAgreeWithTheDecoder() throws IOException {
        for (int seed = 0; seed < Libraries.SEEDS; seed++) {
            AvroSchema older = parse(new Generator(seed, 0).record("R", 3));
            AvroSchema newer = parse(new Generator(seed, 12).record("R", 3));
            WireComparison comparison = WireCompatibility.compare(older, newer, JsonWriterPolicy.STRICT);
            check(seed, older.schema(), newer.schema(), comparison.backward());
            check(seed, newer.schema(), older.schema(), comparison.forward());
        }

        assertThat(verdicts).containsOnlyKeys(WireVerdict.COMPATIBLE, WireVerdict.INCOMPATIBLE);
        assertThat(verdicts.values()).allMatch(count -> count > Libraries.SEEDS / 4);
    }

    private void check(int seed, Schema writer, Schema reader, WireOutcome outcome) throws IOException {
        String context = "seed %d%n%s%n%s%n%s".formatted(seed, writer, reader, outcome);
        verdicts.merge(outcome.verdict(), 1, Integer::sum);
        assertThat(outcome.verdict()).as(context).isNotEqualTo(WireVerdict.UNKNOWN);
        if (outcome.passes()) {
            for (Object record : new RandomData(writer, 12, seed)) {
                assertThat(Libraries.decodes(writer, reader, encode(writer, record)))
                        .as(context + record)
                        .isTrue();
            }
        } else if (outcome.reason().contains("name or alias")) {
            String written = outcome.reason().replaceAll(".* writes the record (\\w+),.*", "$1");
            byte[] bytes = Libraries.bytes(outcome);
            assertThat(recordNames(Libraries.read(writer, writer, bytes)))
                    .as(context)
                    .contains(written);
            assertThat(
                            Libraries.decodes(writer, reader, bytes)
                                    ? recordNames(Libraries.read(writer, reader, bytes))
                                    : Stream.<String>of())
                    .as(context)
                    .doesNotContain(written);
        } else {
            assertThat(Libraries.decodes(writer, writer, Libraries.bytes(outcome)))
                    .as(context)
                    .isTrue();
            assertThat(Libraries.decodes(writer, reader, Libraries.bytes(outcome)))
                    .as(context)
                    .isFalse();
        }
    }

    private static Stream<String> recordNames(Object value) {
        if (value instanceof GenericRecord record) {
            return Stream.concat(
                    Stream.of(record.getSchema().getName()),
                    record.getSchema().getFields().stream().flatMap(field -> recordNames(record.get(field.pos()))));
        }
        Object parts = value instanceof Map<?, ?> map ? map.values() : value;
        return parts instanceof Collection<?> items
                ? items.stream().flatMap(AvroPropertyTest::recordNames)
                : Stream.of();
    }

    private static byte[] encode(Schema schema, Object record) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
        new GenericDatumWriter<>(schema).write(record, encoder);
        return bytes.toByteArray();
    }

    private static AvroSchema parse(String text) {
        return (AvroSchema) WireSchema.parse(SchemaFormat.AVRO, text.replace('\'', '"'));
    }

    private record Generator(Choices choices) {
        Generator(int seed, int editRate) {
            this(new Choices(seed, editRate));
        }

        String record(String path, int depth) {
            List<String> fields = new ArrayList<>();
            for (String name : List.of("a", "b", "c")) {
                if (choices.at(path + name + "present", 4) > 0) {
                    fields.add(field(path + name, name, depth));
                }
            }
            if (path.equals("R") && choices.at("recursive", 4) == 0) {
                fields.add("{'name':'next','type':['null','" + (choices.isEdited("Rname") ? "R2" : "R")
                        + "'],'default':null}");
            }
            return "{'type':'record',%s,'fields':%s}".formatted(name(path), fields);
        }

        private String field(String path, String name, int depth) {
            boolean renamed = choices.isEdited(path + "renamed");
            String names = renamed ? "'name':'%s2','aliases':['%s']".formatted(name, name) : "'name':'" + name + "'";
            String type = type(path, depth - 1);
            return choices.at(path + "optional", 3) == 0 && !type.equals("'null'")
                    ? "{%s,'type':['null',%s],'default':null}".formatted(names, type.replaceAll("^\\[(.*)]$", "$1"))
                    : "{%s,'type':%s}".formatted(names, type);
        }

        private String type(String path, int depth) {
            return switch (choices.at(path + "sort", depth > 0 ? 9 : 5)) {
                case 0 -> "{'type':'fixed',%s,'size':%d}".formatted(name(path), 1 + choices.at(path + "size", 2));
                case 1 ->
                    "{'type':'enum',%s,'symbols':%s%s}"
                            .formatted(
                                    name(path),
                                    List.of("'X'", "'Y'", "'Z'").subList(0, 1 + choices.at(path + "symbols", 3)),
                                    choices.at(path + "default", 3) == 0 ? ",'default':'X'" : "");
                case 5 -> "{'type':'array','items':" + type(path + "i", depth - 1) + "}";
                case 6 -> "{'type':'map','values':" + type(path + "v", depth - 1) + "}";
                case 7 -> record(path, depth);
                case 8 ->
                    "['%s',%s,%s]"
                            .formatted(
                                    PRIMITIVES.get(1 + choices.at(path + "type", 7)),
                                    record(path, depth),
                                    record(path + "u", depth));
                default -> "'" + PRIMITIVES.get(choices.at(path + "type", 8)) + "'";
            };
        }

        private String name(String path) {
            if (choices.isEdited(path + "name")) {
                return "'name':'%s2','aliases':[%s]"
                        .formatted(path, choices.at(path + "alias", 3) > 0 ? "'." + path + "'" : "");
            }
            return "'name':'%s%s'"
                    .formatted(path.length() > 2 && choices.isEdited(path + "namespace") ? "moved." : "", path);
        }
    }
}
