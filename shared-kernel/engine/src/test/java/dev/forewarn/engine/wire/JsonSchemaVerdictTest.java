package dev.forewarn.engine.wire;

import static dev.forewarn.engine.wire.Schemas.backward;
import static dev.forewarn.engine.wire.Schemas.json;
import static dev.forewarn.engine.wire.Schemas.quoted;
import static dev.forewarn.engine.wire.Schemas.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.schema.WireSchema;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonSchemaVerdictTest {

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
        CC | {'type':'integer','exclusiveMinimum':0} | {'type':'integer','minimum':1}
        CC | {'type':'integer'} | {'type':'number','multipleOf':1.0}
        CI | {'multipleOf':0.3} | {'multipleOf':0.1}
        CI | {'maximum':9007199254740992} | {'maximum':9007199254740993}
        CI | {'type':'number','exclusiveMaximum':1e-40} | {'type':'number','exclusiveMaximum':2e-40}
        CC | {'enum':[1,2,3]} | {'type':'integer','minimum':1,'maximum':3}
        CC | {'enum':[true,false]} | {'type':'boolean'}
        CC | {'const':{'a':[1.0]}} | {'const':{'a':[1]}}
        CC | {'enum':['a','b']} | {'type':'string','pattern':'^[ab]$'}
        CI | {'pattern':'^[0-9]{5}$'} | {'pattern':'^\\\\d+$','maxLength':9}
        CI | {'pattern':'^[a-z]+$'} | {'pattern':'^\\\\p{L}+$'}
        CI | {'pattern':'^(?!test)[a-z]+$'} | {'pattern':'^[a-z]+$'}
        CI | {'pattern':'^[a-z]+$','maxLength':65535} | {'pattern':'^[a-z]+$','maxLength':70000}
        CC | {'pattern':'^.$'} | {'pattern':'^.+$','maxLength':1}
        CI | {'pattern':'^(a+)b\\\\1$'} | {'pattern':'^a+b'}
        CC | {'pattern':'(?i)^a[^b]$'} | {'pattern':'^[aA][^bB]$'}
        CC | {'format':'date'} | {'format':'uuid'}
        CC | {'items':{'type':'boolean'},'uniqueItems':true} | {'items':{'type':'boolean'},'uniqueItems':true,'maxItems':2}
        IC | {'items':{'type':'string'}} | {'items':{'type':'string'},'uniqueItems':true}
        CC | {'maxItems':1} | {'maxItems':1,'uniqueItems':true}
        CI | {'items':{'const':1},'minItems':1} | {'contains':{'type':'integer'}}
        CC | {'dependencies':{'a':['b']}} | {'if':{'required':['a']},'then':{'required':['b']}}
        CC | {'propertyNames':{'enum':['a']}} | {'properties':{'a':{}},'additionalProperties':false}
        CI | {'patternProperties':{'^x':{'type':'string'}}} | {'patternProperties':{'^x-':{'type':'string'}}}
        CC | {'type':['string','null']} | {'oneOf':[{'type':'null'},{'type':'string'}]}
        IC | {'anyOf':[{'type':'integer'},{'type':'number'}]} | {'oneOf':[{'type':'integer'},{'type':'number'}]}
        CC | {'$ref':'#/$defs/a','maximum':1,'$defs':{'a':{}}} | true
        CI | false | {'type':'null'}
        """)
    void comparesSetsOfDocumentsAndNotKeywords(String expected, String older, String newer) {
        assertThat(verdicts(json(older), json(newer), JsonWriterPolicy.STRICT)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
        CC | draft-04 | 'minimum':0,'exclusiveMinimum':true | 'exclusiveMinimum':0
        IC | draft-04 | 'const':1 | 'const':1
        IC | draft-06 | 'if':true,'then':{'minimum':1} | 'minimum':1
        CC | draft/2019-09 | '$ref':'#a','maximum':1,'$defs':{'a':{'$anchor':'a','minimum':0}} | 'minimum':0,'maximum':1
        CC | draft/2019-09 | '$recursiveAnchor':true,'items':{'$recursiveRef':'#'},'minimum':0 | 'items':{'$ref':'#'},'minimum':0
        CC | draft/2020-12 | 'prefixItems':[{'type':'null'}],'items':false | 'items':[{'type':'null'}],'additionalItems':false
        CI | draft/2020-12 | 'contains':{'const':1},'minContains':2 | 'contains':{'const':1}
        CC | draft/2020-12 | 'allOf':[{'properties':{'a':{}}}],'unevaluatedProperties':false | 'properties':{'a':{}},'additionalProperties':false
        CC | draft/2020-12 | 'contains':{'const':1},'unevaluatedItems':false | 'items':{'const':1},'minItems':1
        """)
    void readsEachDraftByItsOwnRules(String expected, String draft, String older, String draft7) {
        String uri = draft.contains("/") ? "https://json-schema.org/%s/schema" : "http://json-schema.org/%s/schema#";

        assertThat(verdicts(
                        json("{'$schema':'" + uri.formatted(draft) + "'," + older + "}"),
                        json("{" + draft7 + "}"),
                        JsonWriterPolicy.STRICT))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
        CC | {'properties':{'a':{}}} | {'properties':{'a':{},'b':{'type':'string'}}}
        CC | {'items':{'properties':{'a':{}}}} | {'items':{'properties':{'a':{},'b':{'type':'string'}}}}
        CC | {'properties':{'a':{'$ref':'#'}}} | {'properties':{'a':{'$ref':'#'},'b':{'type':'string'}}}
        CC | {'properties':{'a':{}}} | {'properties':{'a':{}},'additionalProperties':false,'title':'closed'}
        IC | {'properties':{'a':{}}} | {'properties':{'a':{},'b':{}},'required':['b']}
        IC | {'required':['b']} | {'required':['b'],'properties':{'b':{'type':'string'}}}
        IC | {'allOf':[{'properties':{'a':{}}},{'properties':{'b':{}}}]} | {'maxProperties':1}
        IC | {'anyOf':[{'required':['a']},{'required':['b']}]} | {'oneOf':[{'required':['a']},{'required':['b']}]}
        II | {'additionalProperties':{'type':'integer'}} | {'properties':{'b':{'type':'string'}}}
        IC | {'patternProperties':{'^x':{}}} | {'properties':{'x1':{'type':'string'}}}
        II | {'type':'object','minProperties':1} | {'type':'string'}
        CC | {'oneOf':[{'required':['a']},{'required':['b'],'properties':{'c':{}}}]} | {'oneOf':[{'required':['a'],'properties':{'c':{'type':'null'}}},{'required':['b']}]}
        """)
    void aLenientWriterSendsOnlyWhatItDeclares(String expected, String older, String newer) {
        assertThat(verdicts(json(older), json(newer), JsonWriterPolicy.LENIENT)).isEqualTo(expected);
    }

    @Test
    void aStrictRefusalOfAnAddedPropertyExplainsThePolicy() {
        WireOutcome outcome = backward(json("{'type':'object'}"), json("{'properties':{'grams':{'type':'integer'}}}"));

        assertThat(outcome.witness()).isEqualTo(new Witness(quoted("{'grams':'text'}"), null));
        assertThat(outcome.reason()).contains("at /grams", "integer expected", "LENIENT");
    }

    @Test
    void aWitnessKeepsToTheWritersFormats() {
        WireOutcome outcome = backward(
                json("{'type':'object','required':['at'],'properties':{'at':{'type':'string','format':'date'}}}"),
                json("{'required':['id']}"));

        assertThat(outcome.witness().json()).isEqualTo(quoted("{'at':'2030-01-01'}"));
        assertThat(outcome.reason()).doesNotContain("LENIENT");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
        '$ref':'parts/size.json' | parts/size.json | parts/unit.json
        '$ref':'./parts/size.json#' | ./parts/size.json | parts/unit.json
        '$ref':'../size.json' | ../size.json | ../unit.json
        '$ref':'https://example.com/s/size.json' | https://example.com/s/size.json | https://example.com/s/unit.json
        '$id':'https://example.com/parcel.json','allOf':[{'$ref':'size.json'}] | size.json | unit.json
        """)
    void followsReferencesIntoSuppliedFiles(String main, String size, String unit) {
        Function<Integer, WireSchema> version = limit -> WireSchema.parse(
                SchemaFormat.JSON,
                quoted("{" + main + "}"),
                Map.of(
                        size, quoted("{'items':{'$ref':'unit.json#/definitions/a~1b'}}"),
                        unit, quoted("{'definitions':{'a/b':{'maximum':" + limit + "}}}")));

        assertThat(verdicts(version.apply(1), version.apply(2), JsonWriterPolicy.STRICT))
                .isEqualTo("CI");
    }

    @Test
    void aReferenceToTheMetaSchemaIsLeftToTheValidator() {
        String holder =
                "{'type':'object','properties':{'schema':{'$ref':'http://json-schema.org/draft-07/schema#'}},'required':['schema'%s]}";

        assertThat(verdicts(json(holder.formatted("")), json(holder.formatted(",'id'")), JsonWriterPolicy.STRICT))
                .isEqualTo("IC");
    }

    @Test
    void whatCannotBeDecidedNamesItsKeyword() {
        WireOutcome outcome = backward(json("{'pattern':'^(a+)b\\\\1$'}"), json("{'pattern':'^(a*)b\\\\1$'}"));

        assertThat(outcome.verdict()).isEqualTo(WireVerdict.UNKNOWN);
        assertThat(outcome.reason()).contains("the pattern ^(a");
    }

    @Test
    void decidesAChangeToOneOfManyTaggedBranches() {
        Function<String, WireSchema> union = type -> json(IntStream.range(0, 60)
                .mapToObj(i ->
                        "{'type':'object','required':['tag'],'properties':{'tag':{'const':%d},'value':{'type':'%s'}}}"
                                .formatted(i, i == 40 ? type : "string"))
                .collect(Collectors.joining(",", "{'oneOf':[", "]}")));

        assertThat(verdicts(union.apply("integer"), union.apply("number"), JsonWriterPolicy.LENIENT))
                .isEqualTo("CI");
    }

    @Test
    void decidesAChangeToOneOfManyConditions() {
        Function<Integer, WireSchema> conditions = limit -> json(IntStream.range(0, 60)
                .mapToObj(i -> "{'if':{'required':['a%d']},'then':{'properties':{'b%d':{'maximum':%d}}}}"
                        .formatted(i, i, i == 40 ? limit : 0))
                .collect(Collectors.joining(",", "{'allOf':[", "]}")));

        assertThat(verdicts(conditions.apply(1), conditions.apply(2), JsonWriterPolicy.STRICT))
                .isEqualTo("CI");
    }
}
