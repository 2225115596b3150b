package dev.forewarn.engine.wire;

import static dev.forewarn.engine.wire.Schemas.avro;
import static dev.forewarn.engine.wire.Schemas.avroRecord;
import static dev.forewarn.engine.wire.Schemas.backward;
import static dev.forewarn.engine.wire.Schemas.quoted;
import static dev.forewarn.engine.wire.Schemas.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.schema.AvroSchema;
import dev.forewarn.engine.schema.WireSchema;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroVerdictTest {

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
        CI | 'int' | 'long'
        CC | 'string' | 'bytes'
        CI | 'string' | ['null','string']
        CI | {'type':'enum','name':'E','symbols':['A']} | {'type':'enum','name':'E','symbols':['B','A']}
        CC | {'type':'enum','name':'E','symbols':['A'],'default':'A'} | {'type':'enum','name':'E','symbols':['A','B']}
        II | {'type':'fixed','name':'F','size':2} | {'type':'fixed','name':'F','size':3}
        II | {'type':'record','name':'A','fields':[]} | {'type':'record','name':'B','fields':[]}
        CI | {'type':'record','name':'A','fields':[]} | {'type':'record','name':'B','aliases':['A'],'fields':[]}
        II | {'type':'bytes','logicalType':'decimal','precision':9,'scale':2} | {'type':'bytes','logicalType':'decimal','precision':9,'scale':3}
        CI | {'type':'bytes','logicalType':'decimal','precision':9,'scale':2} | {'type':'bytes','logicalType':'decimal','precision':12,'scale':2}
        CI | {'type':'fixed','name':'F','size':8,'logicalType':'decimal','precision':9} | {'type':'fixed','name':'F','size':8,'logicalType':'decimal','precision':12}
        II | {'type':'bytes','logicalType':'decimal','precision':9} | 'string'
        IC | 'bytes' | {'type':'bytes','logicalType':'decimal','precision':9}
        II | {'type':'long','logicalType':'timestamp-millis'} | {'type':'long','logicalType':'timestamp-micros'}
        II | ['null',{'type':'long','logicalType':'timestamp-millis'}] | ['null',{'type':'long','logicalType':'local-timestamp-millis'}]
        II | {'type':'map','values':{'type':'int','logicalType':'date'}} | {'type':'map','values':{'type':'long','logicalType':'timestamp-millis'}}
        II | {'type':'array','items':{'type':'int','logicalType':'time-millis'}} | {'type':'array','items':{'type':'int','logicalType':'date'}}
        CC | 'long' | {'type':'long','logicalType':'timestamp-millis'}
        IC | 'int' | {'type':'int','logicalType':'time-millis'}
        IC | 'string' | {'type':'string','logicalType':'uuid'}
        CC | 'string' | {'type':'string','logicalType':'postcode'}
        """)
    void aChangeOfType(String expected, String older, String newer) {
        String fields = "{'name':'id','type':{'type':'string','logicalType':'uuid'}},{'name':'value','type':%s}";

        assertThat(verdicts(
                        avroRecord(fields.formatted(older)),
                        avroRecord(fields.formatted(newer)),
                        JsonWriterPolicy.STRICT))
                .isEqualTo(expected);
    }

    @Test
    void aWitnessReachesTheNestedFieldUnderItsOldName() {
        String item = "{'name':'%s','aliases':['old'],'type':{'type':'array','items':['null','%s']}}";

        WireOutcome outcome =
                backward(avroRecord(item.formatted("old", "long")), avroRecord(item.formatted("items", "int")));

        assertThat(outcome.witness())
                .isEqualTo(Witness.binary(quoted("{'old':[{'long':1}]}"), new byte[] {2, 2, 2, 0}));
        assertThat(outcome.reason()).startsWith("At items[], the old schema writes long");
    }

    @Test
    void resolvesNamedTypesFromReferencesInAnyOrder() {
        Function<String, WireSchema> version = type -> WireSchema.parse(
                SchemaFormat.AVRO,
                quoted("{'type':'record','name':'Parcel','fields':[{'name':'box','type':'depot.Box'}]}"),
                Map.of(
                        "a", quoted("{'type':'record','name':'depot.Box','fields':[{'name':'size','type':'Size'}]}"),
                        "b",
                                quoted("{'type':'record','name':'depot.Size','fields':[{'name':'mm','type':'" + type
                                        + "'}]}")));

        assertThat(verdicts(version.apply("int"), version.apply("long"), JsonWriterPolicy.STRICT))
                .isEqualTo("CI");
    }

    @Test
    void aComparisonKeepsNoHoldOnItsSchemas() {
        AvroSchema older = (AvroSchema) avroRecord("{'name':'next','type':['null','Parcel']}");
        WeakReference<Object> held = new WeakReference<>(older.schema());
        assertThat(backward(older, avro("'int'")).verdict()).isEqualTo(WireVerdict.INCOMPATIBLE);

        older = null;
        System.gc();

        assertThat(held.get()).isNull();
    }

    @Test
    void aRecordThatMustContainItselfHasNoWitness() {
        assertThat(backward(avroRecord("{'name':'next','type':'Parcel'}"), avro("'int'"))
                        .verdict())
                .isEqualTo(WireVerdict.UNKNOWN);
    }
}
