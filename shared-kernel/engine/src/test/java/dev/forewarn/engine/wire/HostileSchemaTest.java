package dev.forewarn.engine.wire;

import static dev.forewarn.engine.wire.Schemas.avro;
import static dev.forewarn.engine.wire.Schemas.avroRecord;
import static dev.forewarn.engine.wire.Schemas.backward;
import static dev.forewarn.engine.wire.Schemas.json;
import static dev.forewarn.engine.wire.Schemas.proto;
import static dev.forewarn.engine.wire.Schemas.verdicts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forewarn.engine.schema.WireCompatibility;
import dev.forewarn.engine.schema.WireSchema;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Schemas made to use up time, stack or memory. Each ends with a verdict or a message. Those that spend every step they
 * are given get a twentieth of the default budget, or all of it with {@code -Dforewarn.fullSize=true}.
 */
class HostileSchemaTest {
    private static final long STEPS =
            WireCompatibility.DEFAULT_STEPS / (Boolean.getBoolean("forewarn.fullSize") ? 1 : 20);

    @Test
    void tenThousandLevelsOfNestingAreRefused() {
        assertThatThrownBy(() -> json("{'items':".repeat(10_000) + "{}" + "}".repeat(10_000)))
                .hasMessageContaining("nested too deeply");
        assertThatThrownBy(() -> avro("{'type':'array','items':".repeat(10_000) + "'int'" + "}".repeat(10_000)))
                .hasMessageContaining("nested too deeply");
        assertThatThrownBy(() -> proto("message M {".repeat(10_000) + "}".repeat(10_000)))
                .hasMessageContaining("nested too deeply");
    }

    @Test
    void aHundredLevelsAreCompared() {
        Function<String, WireSchema> nested =
                type -> json("{'properties':{'a':".repeat(100) + "{'type':'" + type + "'}" + "}}".repeat(100));

        assertThat(verdicts(nested.apply("integer"), nested.apply("number"), JsonWriterPolicy.LENIENT))
                .isEqualTo("CI");
    }

    @Test
    void aChainOfTenThousandReferencesIsUnknown() {
        Function<String, WireSchema> chain =
                type -> definitions(10_000, "{'items':{'$ref':'#/definitions/d%d'}}", "{'type':'" + type + "'}");

        assertThat(backward(chain.apply("string"), chain.apply("null")).reason())
                .contains("nesting deeper than");
    }

    @Test
    void aCycleOfReferencesEnds() {
        Function<Integer, WireSchema> cycle = limit -> definitions(
                30,
                "{'properties':{'next':{'$ref':'#/definitions/d%d'},'root':{'$ref':'#'}}}",
                "{'items':{'$ref':'#'},'maximum':" + limit + "}");

        assertThat(verdicts(cycle.apply(1), cycle.apply(2), JsonWriterPolicy.LENIENT))
                .isEqualTo("CI");
    }

    @Test
    void aWitnessThatDoublesAtEachLevelIsNotWrittenOut() {
        String doubling = "{'type':'object','required':['a','b'],'additionalProperties':{'$ref':'#/definitions/d%d'}}";

        assertThat(spendingAllSteps(definitions(60, doubling, "{}"), json("{'type':'null'}"))
                        .reason())
                .contains("work limit");
    }

    @Test
    void anAvroRecordThatDoublesAtEachLevelIsNotWrittenOut() {
        String type = "{'type':'record','name':'R0','fields':[]}";
        for (int level = 1; level < 60; level++) {
            type = "{'type':'record','name':'R%d','fields':[{'name':'a','type':%s},{'name':'b','type':'R%d'}]}"
                    .formatted(level, type, level - 1);
        }

        assertThat(spendingAllSteps(avro("['null'," + type + "]"), avro("'int'"))
                        .reason())
                .contains("work limit");
    }

    @Test
    void aUnionOfThousandsOfAvroRecordsIsNotResolved() {
        Function<String, WireSchema> union = name -> avro(IntStream.range(0, 5_000)
                .mapToObj(i -> "{'type':'record','name':'%s%d','fields':[]}".formatted(name, i))
                .toList()
                .toString());

        assertThat(backward(union.apply("A"), union.apply("B")).reason()).contains("a union of 5000 records");
    }

    @Test
    void aValidatorThatRunsOutOfStepsConfirmsNothing() {
        WireSchema schemas = json("{'$ref':'http://json-schema.org/draft-07/schema#'}");
        WireSchema anySchema = json("{'type':'object','maxProperties':0}");

        assertThat(IntStream.range(0, 400)
                        .mapToObj(i -> WireCompatibility.check(
                                        anySchema, schemas, Direction.BACKWARD, JsonWriterPolicy.STRICT, 25L * i)
                                .verdict()))
                .containsOnly(WireVerdict.UNKNOWN);
    }

    @Test
    void aValueOfGigabytesIsNotWrittenOut() {
        assertThat(backward(avro("{'type':'fixed','name':'F','size':2000000000}"), avroRecord(""))
                        .reason())
                .contains("work limit");
        assertThat(backward(json("{}"), json("{'maxLength':2000000000}")).reason())
                .contains("maxLength");
        assertThat(backward(json("{}"), json("{'maxItems':2000000000}")).reason())
                .contains("maxItems");
        assertThat(spendingAllSteps(json("{}"), json("{'maxProperties':2000000000}"))
                        .reason())
                .contains("maxProperties");
    }

    @Test
    void aPatternThatBacktracksForEverIsDecided() {
        WireSchema text = json("{'const':'" + "a".repeat(80) + "!'}");

        assertThat(backward(text, json("{'pattern':'^(.*a){20}$'}")).verdict()).isEqualTo(WireVerdict.INCOMPATIBLE);
        assertThat(verdicts(json("{'pattern':'^(a+)+$'}"), json("{'pattern':'^a+$'}"), JsonWriterPolicy.STRICT))
                .isEqualTo("CC");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "^[ab]*a[ab]{40}$ ^[ab]*a[abc]{40}$",
                "^((a{1000}){1000}){1000}$ ^(aa)*$",
                "^a{80}!$ ^(.*a){20}\\\\1*\\\\B!$"
            })
    void aPatternBeyondTheBudgetIsNamed(String older, String newer) {
        WireOutcome outcome =
                spendingAllSteps(json("{'pattern':'" + older + "'}"), json("{'pattern':'" + newer + "'}"));

        assertThat(outcome.reason()).contains("work limit on the pattern");
    }

    @Test
    void aHardPuzzleRunsOutOfSteps() {
        String pigeons = IntStream.range(0, 12)
                .mapToObj(pigeon -> IntStream.range(0, 11)
                        .mapToObj(hole -> "{'properties':{'hole%d':{'const':%d}},'required':['hole%d']}"
                                .formatted(hole, pigeon, hole))
                        .collect(Collectors.joining(",", "{'anyOf':[", "]}")))
                .collect(Collectors.joining(",", "{'type':'object','allOf':[", "]}"));

        assertThat(spendingAllSteps(json(pigeons), json("false")).reason())
                .isEqualTo("The comparison reached its work limit on anyOf.");
    }

    @Test
    void twentyThousandFieldsFitTheBudget() {
        Function<String, WireSchema> wide = type -> json(IntStream.range(0, 20_000)
                .mapToObj(i -> "'f%d':{'type':'%s','maximum':%d}".formatted(i, type, i))
                .collect(Collectors.joining(",", "{'properties':{", "}}")));

        assertThat(verdicts(wide.apply("integer"), wide.apply("number"), JsonWriterPolicy.LENIENT))
                .isEqualTo("CI");
    }

    private static WireOutcome spendingAllSteps(WireSchema older, WireSchema newer) {
        return WireCompatibility.check(older, newer, Direction.BACKWARD, JsonWriterPolicy.STRICT, STEPS);
    }

    private static WireSchema definitions(int count, String link, String last) {
        return json(IntStream.range(0, count)
                .mapToObj(i -> "'d" + i + "':" + link.formatted(i + 1))
                .collect(Collectors.joining(
                        ",", "{'$ref':'#/definitions/d0','definitions':{", ",'d" + count + "':" + last + "}}")));
    }
}
