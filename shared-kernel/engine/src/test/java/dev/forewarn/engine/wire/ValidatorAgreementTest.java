package dev.forewarn.engine.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.quality.Validator;
import dev.forewarn.engine.read.Contracts;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.engine.wire.json.pattern.TextPattern;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The validator of records must accept exactly what the JSON Schema does, whether or not it needs the full schema check. */
class ValidatorAgreementTest {
    private static final List<String> TYPES = List.of("string", "integer", "number", "boolean", "object", "array");

    private int plain;
    private int accepted;
    private int refused;

    @Test
    void randomSchemasAcceptWhatTheReferenceValidatorDoes() {
        for (int seed = 0; seed < Libraries.SEEDS; seed++) {
            RandomJson random = new RandomJson(seed);
            ObjectNode schema = random.root();
            compare(schema, random);
            compare(simplified(schema, new Random(seed)), random);
        }

        assertThat(plain).isGreaterThan(Libraries.SEEDS / 2);
        assertThat(Math.min(accepted, refused)).isGreaterThan(Libraries.SEEDS * 10);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "^shp_[0-9a-f]{2}$",
                "a|^b",
                "^(a+)+$",
                "^\\p{L}+$",
                "^.$",
                "(.)\\1",
                "^(?!ab)",
                "[^a]b?$",
                "\\ba"
            })
    void patternsMatchAsTheJdkDoes(String expression) {
        TextPattern ours = TextPattern.of(expression).orElseThrow();
        for (String text :
                List.of("", "a", "b", "ab", "ba", "aa", "shp_0f", "shp_0g", "xshp_0f", "é", "😀", "b a", "1")) {
            assertThat(ours.isFoundIn(text))
                    .as(text)
                    .isEqualTo(Pattern.compile(expression).matcher(text).find());
        }
    }

    @Test
    void aPatternThatWouldBacktrackForYearsAnswers() {
        assertThat(TextPattern.of("^(.*a){20}$").orElseThrow().isFoundIn("a".repeat(5_000) + "!"))
                .isFalse();
        assertThat(TextPattern.of("^(a|b)*$").orElseThrow().isFoundIn("ab".repeat(100_000)))
                .isTrue();
    }

    private void compare(ObjectNode schema, RandomJson random) {
        Reading reading = Contracts.READER.read(SchemaFormat.JSON, schema.toString(), Map.of());
        if (!reading.valid()) {
            return;
        }
        Validator validator = Validator.of(reading.contracts().get(0));
        Predicate<JsonNode> reference = Libraries.validator(schema.toString());
        plain += validator.checks().stream().noneMatch(check -> check.id().equals("record:schema")) ? 1 : 0;
        // A model's own record is never null.
        for (JsonNode document : Stream.generate(() -> random.document(3))
                .filter(one -> !one.isNull())
                .limit(40)
                .toList()) {
            boolean valid = reference.test(document);
            assertThat(validator
                            .checkJson(document.toString().getBytes(UTF_8), Instant.EPOCH)
                            .passed())
                    .as("%s%n%s", schema, document)
                    .isEqualTo(valid);
            accepted += valid ? 1 : 0;
            refused += valid ? 0 : 1;
        }
    }

    /** Most real schemas give each value a type and use no logic, and few random ones do. */
    private static ObjectNode simplified(ObjectNode schema, Random random) {
        schema.remove(List.of(
                ("not if then else allOf anyOf oneOf $ref contains propertyNames patternProperties prefixItems dependencies "
                                + "dependentRequired dependentSchemas unevaluatedProperties unevaluatedItems")
                        .split(" ", -1)));
        if (!schema.has("type")) {
            schema.put("type", schema.has("properties") ? "object" : TYPES.get(random.nextInt(TYPES.size())));
        }
        Stream.concat(
                        schema.path("properties").valueStream(),
                        Stream.of(schema.path("items"), schema.path("additionalProperties")))
                .filter(JsonNode::isObject)
                .forEach(inner -> simplified((ObjectNode) inner, random));
        return schema;
    }
}
