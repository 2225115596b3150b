package dev.forewarn.engine.quality;

import static dev.forewarn.engine.quality.Samples.broken;
import static dev.forewarn.engine.quality.Samples.validator;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forewarn.engine.read.Contracts;
import dev.forewarn.model.FieldPath;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaChecksTest {

    @ParameterizedTest(name = "{0} {2}")
    @CsvSource(delimiterString = " ¦ ", quoteCharacter = '§', textBlock = """
            logicalType: string ¦ '1' ¦ 1 ¦ type
            logicalType: string, required: true ¦ '' ¦ null ¦ required
            logicalType: string, primaryKey: true ¦ 'a' ¦ null ¦ required
            logicalType: boolean ¦ false ¦ 'false' ¦ type
            logicalType: integer ¦ 1e30 ¦ 1.5 ¦ type
            physicalType: smallint ¦ -32768 ¦ 32768 ¦ size
            physicalType: uint64 ¦ 18446744073709551615 ¦ -1 ¦ size
            physicalType: 'decimal(4,2)' ¦ '99.990' ¦ 100 ¦ size
            physicalType: 'decimal(4,2)' ¦ 0 ¦ 0.001 ¦ size
            physicalType: varchar(2) ¦ 'é😀' ¦ 'abc' ¦ length
            physicalType: uuid ¦ '123e4567-e89b-12d3-a456-426614174000' ¦ '123e4567' ¦ format
            physicalType: 'int[]' ¦ [1,null] ¦ 1 ¦ type
            logicalType: date ¦ '2028-02-29' ¦ '2027-02-29' ¦ type
            logicalType: date, logicalTypeOptions: {minimum: 2027-01-01} ¦ '2027-01-01' ¦ '2026-12-31' ¦ minimum
            logicalType: date, logicalTypeOptions: {format: dd.MM.yyyy} ¦ '31.01.2027' ¦ '2027-01-31' ¦ type
            logicalType: date, logicalTypeOptions: {format: dd.MM.yyyy} ¦ '28.02.2027' ¦ '30.02.2027' ¦ type
            logicalType: time ¦ '23:59:60.5+01:00' ¦ '24:00:00' ¦ type
            logicalType: timestamp ¦ '2027-01-31 14:05:00.123456+01' ¦ '2027-01-31T14:05:00+1' ¦ type
            logicalType: timestamp ¦ '2027-01-31T14:05' ¦ 1801396800 ¦ type
            logicalType: timestamp, physicalType: bigint ¦ 1801396800 ¦ true ¦ type
            logicalType: timestamp, logicalTypeOptions: {defaultTimezone: Asia/Tokyo, maximum: '2027-01-01T00:00:00Z'} ¦ '2027-01-01 09:00:00' ¦ '2027-01-01 09:00:01' ¦ maximum
            logicalType: number, logicalTypeOptions: {exclusiveMaximum: 1} ¦ 0.999 ¦ 1.0 ¦ maximum
            logicalType: number, logicalTypeOptions: {multipleOf: 0.1} ¦ 0.3 ¦ 0.35 ¦ multipleOf
            logicalType: string, logicalTypeOptions: {pattern: '^B[0-9]+$'} ¦ 'B1' ¦ 'B1\\n' ¦ pattern
            logicalType: string, logicalTypeOptions: {format: email} ¦ 'zoë+1@example.com' ¦ 'a b@example.com' ¦ format
            logicalType: string, logicalTypeOptions: {format: ipv4} ¦ '192.0.2.1' ¦ '192.0.2.256' ¦ format
            logicalType: string, logicalTypeOptions: {format: uri} ¦ 'urn:a:b' ¦ 'no scheme' ¦ format
            logicalType: array, logicalTypeOptions: {uniqueItems: true} ¦ [1,'1'] ¦ [{'a':1},{'a':1.0}] ¦ uniqueItems
            logicalType: integer, enum: [1, 2] ¦ 2.0 ¦ 3 ¦ enum
            """)
    void aConstraintTellsGoodFromBad(String property, String good, String bad, String rule) {
        Validator validator = validator(Contracts.orders("{name: x, " + property + "}"));

        assertThat(broken(validator, "{'x':" + good + "}")).isEmpty();
        assertThat(broken(validator, "{'x':" + bad + "}")).containsExactly("x:" + rule);
        assertThat(validator
                        .check(Samples.datum("{'x':" + bad + "}"), Samples.NOW)
                        .rejected())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                "{",
                "{'id':}",
                "{} {}",
                "nul",
                "{'price':1e999999999}",
                "{'price':1e99999999999}",
                "\0\0\0{\0\0",
                "\0\0{\0"
            })
    void whatDoesNotDecodeIsCritical(String text) {
        assertThat(broken(validator(Samples.parcels("id", "not_null")), text)).containsExactly(Violation.UNREADABLE);
    }

    @Test
    void noBytesMakeItThrow() {
        Validator validator = validator(Samples.parcels("sent", "value < now() + interval '1 hour'"))
                .timedBy("seen");
        byte[] good = Contracts.json(
                        "{'id':'é','grams':1,'price':1.5e3,'sent':'2027-01-31T12:00:00.5+01:00','due':'2027-01-31','seen':'2027-01-31 12:00 UTC','boxes':[{'net':1}]}")
                .getBytes(UTF_8);
        Random random = new Random(1);
        int rejected = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = good.clone();
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                bytes[random.nextInt(bytes.length)] =
                        random.nextBoolean() ? (byte) random.nextInt() : good[random.nextInt(good.length)];
            }
            rejected += validator.checkJson(bytes, Samples.NOW).rejected() ? 1 : 0;
        }

        assertThat(rejected).isBetween(10_000, 19_900);
        assertThat(broken(validator, "[".repeat(100_000))).containsExactly(Violation.UNREADABLE);
    }

    @Test
    void aMessageHoldsNoData() {
        Validator validator = validator(
                Contracts.json("{'type':'object','additionalProperties':false,'properties':{'a':{'type':'integer'}}}"));

        assertThat(validator
                        .check(Samples.datum("{'a':'secret','hidden':1}"), Samples.NOW)
                        .violations())
                .extracting(violation -> violation.rule() + " " + violation.message() + " / " + violation.found())
                .containsExactly(
                        "a:type must be a whole number / secret",
                        "record:closed must have only the declared fields / hidden");
    }

    @Test
    void textThatLooksLikeANumberIsShownAsText() {
        assertThat(validator(Samples.parcels("id", "value != ''"))
                        .check(Samples.datum("{'grams':'5','fragile':'true'}"), Samples.NOW)
                        .violations())
                .extracting(Violation::found)
                .containsExactly("\"5\"", "\"true\"");
    }

    @Test
    void aRecursiveTypeIsCheckedAtEveryDepth() {
        Validator validator = validator(
                Contracts.json(
                        "{'type':'object','required':['name'],'properties':{'name':{'type':'string'},'kids':{'type':'array','items':{'$ref':'#'}}}}"));

        assertThat(broken(validator, "{'name':'a','kids':[{'name':'b','kids':[]}]}"))
                .isEmpty();
        assertThat(broken(validator, "{'name':'a','kids':[{'name':'b','kids':[{}]}]}"))
                .containsExactly("name:required");
    }

    @Test
    void whatFieldsCannotSayIsJudgedByTheWholeSchema() {
        Validator validator = validator(Contracts.json("""
                {'type':'object','properties':{'kind':{'type':'string'},'at':{'type':'string','format':'date-time'}},
                 'if':{'properties':{'kind':{'const':'card'}}},'then':{'required':['pan']}}"""));

        assertThat(broken(validator, "{'kind':'cash'}")).isEmpty();
        assertThat(broken(validator, "{'kind':'card'}")).containsExactly("record:schema");
        assertThat(broken(validator, "{'kind':'cash','at':'2027-01-31T12:00:00'}"))
                .containsExactly("at:type");
    }

    @Test
    void theEventTimeIsGuessedAndRead() {
        Validator validator = validator(Samples.parcels("id", "not_null"));
        Datum record = Samples.datum("{'sent':'2027-01-31T13:00:00+01:00','grams':1801396800000000}");

        assertThat(validator.likelyEventTime()).contains(FieldPath.parse("parcels.sent"));
        assertThat(validator.check(record, Instant.EPOCH).eventTime()).isNull();
        assertThat(validator
                        .timedBy("parcels.sent")
                        .check(record, Instant.EPOCH)
                        .eventTime())
                .isEqualTo(Samples.NOW);
        assertThat(validator.timedBy("grams").check(record, Instant.EPOCH).eventTime())
                .isEqualTo(Samples.NOW);
        assertThatThrownBy(() -> validator.timedBy("snet")).hasMessageContaining("did you mean 'sent'?");
        assertThatThrownBy(() -> validator.timedBy("boxes[].net")).hasMessageContaining("inside an array");
    }
}
