package dev.forewarn.engine.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Stored schemas are identified by the hash of this text, so its spelling is pinned. */
class JsonWriterTest {
    private static final DocumentNode TREE = JsonWriter.parse("""
            {"b": [1.50, 1e3, -0.0, 1e99, true, null], "a": {"list": [], "map": {}}}""");

    @Test
    void canonicalTextSortsKeysAndHasOneSpellingForEachNumber() {
        assertThat(JsonWriter.canonical(TREE)).isEqualTo("""
                {"a":{"list":[],"map":{}},"b":[1.5,1000,0,1E+99,true,null]}""");
        assertThat(JsonWriter.canonical(List.of(2.0, 7L, false, "2.0"))).isEqualTo("[2,7,false,\"2.0\"]");
    }

    @Test
    void compactTextKeepsTheOrderOfKeys() {
        assertThat(JsonWriter.compact(TREE)).isEqualTo("""
                {"b":[1.5,1000,0,1E+99,true,null],"a":{"list":[],"map":{}}}""");
    }

    @Test
    void prettyTextHasALineForEachValue() {
        assertThat(JsonWriter.pretty(Map.of("rows", List.of(1, TREE.get("a"))))).isEqualTo("""
                {
                  "rows": [
                    1,
                    {
                      "list": [],
                      "map": {}
                    }
                  ]
                }
                """);
    }

    @Test
    void unprintableCharactersAreEscapedInLowerCaseHexInKeysAndValues() {
        for (int code : List.of(
                0, 8, 9, 0xC, 0xD, 0x1F, 0x7F, 0x85, 0x9F, 0x2028, 0x2029, 0xD800, 0xDFFF, 0xFEFF, 0xFFFE, 0xFFFF)) {
            String text = "a" + (char) code;
            String quoted = "\"a\\u%04x\"".formatted(code);

            assertThat(JsonWriter.compact(Map.of(text, text))).isEqualTo("{" + quoted + ":" + quoted + "}");
        }
    }

    @Test
    void otherCharactersStayAsTheyAre() {
        assertThat(JsonWriter.compact("é 名 🚢 / $1 \"\\t\n")).isEqualTo("\"é 名 🚢 / $1 \\\"\\\\t\\n\"");
    }

    @Test
    void nestingIsNotLimitedToJacksonsDefault() {
        String deep = "[".repeat(600) + "]".repeat(600);

        assertThat(JsonWriter.compact(JsonWriter.parse(deep))).isEqualTo(deep);
    }
}
