package dev.forewarn.engine.wire;

import static dev.forewarn.engine.wire.Schemas.backward;
import static dev.forewarn.engine.wire.Schemas.proto;
import static dev.forewarn.engine.wire.Schemas.quoted;
import static dev.forewarn.engine.wire.Schemas.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.schema.WireSchema;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtobufVerdictTest {

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '`', textBlock = """
        CC | message M { int32 a = 1; } | message M { int32 b = 1; string c = 2; }
        CC | package p; message M { int32 a = 1; } | package q; message N { int32 a = 1; }
        II | message M { int32 a = 1; } | message N { string a = 1; }
        II | message M { int32 a = 1; } | message M { int32 a = 2; }
        CC | message M { int32 a = 1; } | message M { reserved 1; }
        IC | message M { reserved 1 to 3; } | message M { string a = 2; }
        CI | message M { string a = 1; } | message M { repeated string a = 1; }
        CI | message M { M a = 1; } | message M { bytes a = 1; }
        CC | message M { repeated int32 a = 1; } | message M { repeated int32 a = 1 [packed = false]; }
        CI | message M { map<string, int32> a = 1; } | message M { map<string, int64> a = 1; }
        CI | message M { map<string, M> a = 1; } | message M { repeated P a = 1; message P { string key = 1; M value = 2; } }
        CC | message M { int32 a = 1; } | message M { oneof o { int32 a = 1; int32 b = 2; } }
        CI | message M {} | message M {} message Other {}
        CC | message M {} | message Part {} message M { Part part = 1; }
        CC | message M { E e = 1; } enum E { A = 0; } | message M { E e = 1; } enum E { Z = 0; B = 1; }
        II | message M { E e = 1; } enum E { A = 0; B = 1; } | message M { E e = 1; } enum E { B = 0; A = 1; }
        CC | message M { E e = 1; } enum E { E_A = 0; } | message M { F e = 1; } enum F { F_A = 0; }
        CI | syntax = 'proto2'; message M { optional E e = 1; enum E { A = 1; } } | syntax = 'proto2'; message M { optional E e = 1; enum E { A = 1; B = 2; } }
        IC | message M { int32 a = 1; } | syntax = 'proto2'; message M { optional int32 a = 1 [default = 5]; }
        IC | message M { int32 a = 1; } | edition = '2023'; message M { reserved b, c; int32 a = 1 [features.field_presence = LEGACY_REQUIRED]; }
        CI | syntax = 'proto2'; message M { optional group G = 1 { optional int32 a = 2; } } | syntax = 'proto2'; message M { optional group G = 1 { optional int64 a = 2; } }
        CI | syntax = 'proto2'; message M { extensions 5 to 9; } extend M { optional int32 a = 5; } | syntax = 'proto2'; message M { optional int64 a = 5; }
        II | import 'google/protobuf/timestamp.proto'; message M { google.protobuf.Timestamp at = 1; } | message M { int64 at = 1; }
        CC | message M { int32 a = 1; } | import 'buf/validate/validate.proto'; message M { int32 a = 1 [(buf.validate.field).int32 = {gt: 0}]; }
        """)
    void comparesByNumberAndWireType(String expected, String older, String newer) {
        assertThat(verdicts(proto(older), proto(newer), JsonWriterPolicy.STRICT))
                .isEqualTo(expected);
    }

    @Test
    void aWitnessHoldsTheValueThatIsLost() {
        String file = "message Parcel { repeated Size sizes = 1; message Size { %s mm = 1; } }";

        WireOutcome outcome = backward(proto(file.formatted("int64")), proto(file.formatted("int32")));

        assertThat(outcome.witness().json()).isEqualTo(quoted("{'sizes':[{'mm':'4294967296'}]}"));
        assertThat(outcome.reason())
                .isEqualTo(
                        "In Parcel.sizes, the old schema writes mm = 1 as int64, which the new schema reads as int32.");
    }

    @Test
    void followsImports() {
        Function<String, WireSchema> version = type -> WireSchema.parse(
                SchemaFormat.PROTOBUF,
                quoted("syntax = 'proto3'; import 'all.proto'; message Parcel { depot.Size size = 1; }"),
                Map.of(
                        "all.proto", quoted("syntax = 'proto3'; import public 'depot/size.proto';"),
                        "depot/size.proto",
                                quoted("syntax = 'proto3'; package depot; message Size { " + type + " mm = 1; }")));

        assertThat(verdicts(version.apply("int32"), version.apply("int64"), JsonWriterPolicy.STRICT))
                .isEqualTo("CI");
    }
}
