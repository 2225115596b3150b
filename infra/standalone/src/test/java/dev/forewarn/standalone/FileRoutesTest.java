package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.Doc;
import java.util.Base64;
import org.junit.jupiter.api.Test;

/** The routes that read files and store nothing. */
class FileRoutesTest {
    private static final String OPEN = "{'type': 'object', 'properties': {'id': {'type': 'string'}%s}}";

    @Test
    void anIncompatibleVerdictComesWithItsWitness() {
        Reply compared = ADMIN.post(
                        "/comparisons",
                        "{'format': 'JSON', 'old': {'type': 'integer', 'maximum': 10}, 'new': {'type': 'integer', 'maximum': 9}}")
                .expect(200);
        assertThat(compared.at("/backward/verdict") + " " + compared.at("/backward/witness"))
                .isEqualTo("INCOMPATIBLE {\"json\":10}");
        assertThat(compared.at("/forward")).isEqualTo("{\"verdict\":\"COMPATIBLE\"}");
        assertThat(compared.at("/step")).isEqualTo("MAJOR");
    }

    @Test
    void thePolicyDecidesWhetherAnAddedPropertyBreaks() {
        String pair = "{'format': 'JSON', 'old': " + OPEN.formatted("") + ", 'new': "
                + OPEN.formatted(", 'note': {'type': 'string'}");
        assertThat(ADMIN.post("/comparisons", pair + "}").at("/backward/verdict"))
                .isEqualTo("INCOMPATIBLE");
        assertThat(ADMIN.post("/comparisons", pair + ", 'policy': 'LENIENT'}").at("/backward/verdict"))
                .isEqualTo("COMPATIBLE");
    }

    @Test
    void aBundleBringsImportsAndABinaryWitnessItsBytes() {
        String side =
                "{'main': 'a.proto', 'files': {'a.proto': 'syntax = \\'proto3\\'; import \\'b.proto\\'; message A { B b = 1; }',"
                        + " 'b.proto': 'syntax = \\'proto3\\'; message B { %s n = 1; }'}}";
        Reply compared = ADMIN.post(
                        "/comparisons",
                        "{'format': 'PROTOBUF', 'old': " + side + ", 'new': " + side + "}",
                        "int64",
                        "string")
                .expect(200);
        assertThat(Base64.getDecoder().decode(compared.at("/backward/witness/base64")))
                .startsWith(0x0a);
        assertThat(compared.each("/findings", "rule", "path")).contains("type-changed record.b.n");
    }

    @Test
    void aSideThatCannotBeReadIsNamed() {
        Reply refused = ADMIN.post("/comparisons", "{'format': 'AVRO', 'old': '\\'string\\'', 'new': '{'}")
                .refused(422, "invalid-contract");
        assertThat(refused.at("/side")).isEqualTo("new");
    }

    @Test
    void aLintListsFieldsAndProblemsWithTheirLines() {
        Doc doc = Doc.of("linted", "anyone")
                .with(
                        "parcels",
                        "logicalType: array, items: {logicalType: object, properties: [{name: code, logicalType: strng}]}");
        Reply lint = ADMIN.upload("POST", "/lints", doc).expect(200);
        assertThat(lint.at("/valid")).isEqualTo("true");
        assertThat(lint.each("/contracts/0/models/0/fields", "path"))
                .contains("orders.order_id", "orders.parcels[].code");
        assertThat(lint.each("/problems", "severity", "line")).containsExactly("WARNING 17");
        ADMIN.get("/contracts/linted").expect(404);

        Reply binary = ADMIN.send("POST", "/lints", new byte[] {'a', ':', '\n', 'b', (byte) 0xE9})
                .expect(200);
        assertThat(binary.at("/valid") + " " + binary.each("/problems", "severity", "line"))
                .isEqualTo("false [ERROR 2]");
    }
}
