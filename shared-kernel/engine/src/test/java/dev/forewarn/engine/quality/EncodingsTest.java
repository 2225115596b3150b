package dev.forewarn.engine.quality;

import static dev.forewarn.engine.quality.Samples.NOW;
import static dev.forewarn.engine.quality.Samples.rules;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.Contracts;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.engine.schema.AvroSchema;
import dev.forewarn.engine.schema.ProtobufSchema;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.Test;

/** The same rules hold whether a record comes as Avro, Protobuf, JSON or Java values. */
class EncodingsTest {
    private static final String RULES = """
            apiVersion: data-contracts/v1
            kind: DataContract
            metadata: {name: parcels, version: 1.0.0, owner: depot}
            schema: {path: %s}
            quality_rules:
              - {field: note, rule: not_null, severity: warning}
              - {field: price, rule: value < 12.5, severity: critical}
              - {field: sent_at, rule: value <= now()}
              - {field: 'tags[]', rule: length > 0}
            """;
    private static final List<String> ALL =
            List.of("note:not_null", "price:value < 12.5", "sent_at:value <= now()", "tags[]:length > 0");

    private static DataContract contract(String file, String schema) {
        return Contracts.only(Contracts.READER.read(
                new Bundle("c.yaml", Map.of("c.yaml", RULES.formatted(file), file, Contracts.json(schema))),
                Supplied.NOTHING));
    }

    private static DataContract avro() {
        return contract("p.avsc", """
                {'type':'record','name':'P','fields':[{'name':'note','type':['null','string'],'default':null},
                 {'name':'price','type':{'type':'bytes','logicalType':'decimal','precision':4,'scale':2}},
                 {'name':'sent_at','type':['null',{'type':'long','logicalType':'timestamp-micros'}]},
                 {'name':'tags','type':{'type':'array','items':'string'},'default':[]}]}""");
    }

    @Test
    void avroIsReadByItsLogicalTypes() {
        DataContract contract = avro();
        Validator validator = Validator.of(contract).timedBy("sent_at");
        GenericRecordBuilder record = new GenericRecordBuilder(((AvroSchema) contract.wire()).schema())
                .set("note", new Utf8("a"))
                .set("price", ByteBuffer.wrap(BigInteger.valueOf(1249).toByteArray()))
                .set("sent_at", NOW.toEpochMilli() * 1000);

        assertThat(validator.checkAvro(record.build(), NOW)).isEqualTo(new Verdict(List.of(), NOW));

        record.set("note", null)
                .set("price", ByteBuffer.wrap(BigInteger.valueOf(1250).toByteArray()))
                .set("sent_at", NOW.toEpochMilli() * 1000 + 1)
                .set("tags", List.of(new Utf8("")));
        Verdict verdict = validator.checkAvro(record.build(), NOW);
        assertThat(rules(verdict)).isEqualTo(ALL);
        assertThat(Stream.of(Severity.values()).map(verdict::count)).containsExactly(1, 2, 1);
    }

    @Test
    void avroOfAnotherWriterIsCheckedByName() {
        Schema other = new Schema.Parser()
                .parse(Contracts.json("{'type':'record','name':'Q','fields':[{'name':'note','type':'int'}]}"));

        assertThat(rules(Validator.of(avro())
                        .checkAvro(
                                new GenericRecordBuilder(other).set("note", 1).build(), NOW)))
                .containsExactly("note:type", "price:required");
    }

    @Test
    void aFieldThatTheAvroWriterLacksHasTheContractsDefault() {
        Validator validator = Validator.of(contract("p.avsc", """
                {'type':'record','name':'P','fields':[{'name':'note','type':'string','default':'none'},
                 {'name':'price','type':{'type':'bytes','logicalType':'decimal','precision':4,'scale':0},'default':'A'},
                 {'name':'sent_at','type':{'type':'long','logicalType':'timestamp-micros'},'default':0},
                 {'name':'tags','type':{'type':'array','items':'string'},'default':['a']}]}"""));
        Schema older = new Schema.Parser().parse(Contracts.json("{'type':'record','name':'P','fields':[]}"));

        assertThat(validator
                        .checkAvro(new GenericRecordBuilder(older).build(), NOW)
                        .violations())
                .extracting(violation -> violation.rule() + " " + violation.found())
                .containsExactly("price:value < 12.5 65");
    }

    @Test
    void javaValuesNeedNoEncoding() {
        Validator validator = Validator.of(avro());

        assertThat(rules(validator.check(
                        Datum.of(Map.of(
                                "note", UUID.randomUUID(), "price", 0.1f, "sent_at", NOW.atOffset(ZoneOffset.MAX))),
                        NOW)))
                .isEmpty();
        assertThat(rules(validator.check(
                        Datum.of(Map.of("price", 13, "sent_at", NOW.plusNanos(1), "tags", Set.of(""))), NOW)))
                .isEqualTo(ALL);
    }

    @Test
    void protobufIsReadAsItsReadersSeeIt() throws TextFormat.ParseException {
        DataContract contract = contract("p.proto", """
                syntax = 'proto3'; import 'google/protobuf/timestamp.proto'; import 'google/protobuf/wrappers.proto';
                message P { google.protobuf.StringValue note = 1; uint64 price = 2; google.protobuf.Timestamp sent_at = 3;
                  repeated string tags = 4; map<int32, P> parts = 5; }""");
        Descriptor type = ((ProtobufSchema) contract.wire()).descriptor().findMessageTypeByName("P");
        Validator validator = Validator.of(contract).timedBy("sent_at");

        assertThat(validator.checkProtobuf(
                        message(type, "note {} sent_at {seconds: 1801396800} parts {key: 1 value {price: 99}}"), NOW))
                .isEqualTo(new Verdict(List.of(), NOW));
        assertThat(rules(validator.checkProtobuf(
                        message(type, "price: 18446744073709551615 sent_at {seconds: 1801396800 nanos: 1} tags: ''"),
                        NOW)))
                .isEqualTo(ALL);
        assertThat(Samples.broken(validator, "{'price':'13','sentAt':'2028-01-01T00:00:00Z','tags':['']}"))
                .isEqualTo(ALL);
    }

    private static DynamicMessage message(Descriptor type, String text) throws TextFormat.ParseException {
        DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
        TextFormat.merge(text, message);
        return message.build();
    }
}
