package dev.forewarn.engine.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.schema.WireCompatibility;
import dev.forewarn.engine.schema.WireSchema;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class JsonSchemaPropertyTest {
    private final Map<WireVerdict, Integer> verdicts = new EnumMap<>(WireVerdict.class);

    @Test
    void verdictsOnEditedSchemasAgreeWithTheValidator() {
        for (int seed = 0; seed < Libraries.SEEDS; seed++) {
            RandomJson random = new RandomJson(seed);
            ObjectNode older = random.root();
            ObjectNode newer = random.edited(older);
            if (isWellFounded(older) && isWellFounded(newer)) {
                List<JsonNode> documents =
                        Stream.generate(() -> random.document(3)).limit(120).toList();
                check(seed, older.toString(), newer.toString(), documents);
                check(seed, newer.toString(), older.toString(), documents);
            }
        }

        assertThat(verdicts.get(WireVerdict.COMPATIBLE)).isGreaterThan(Libraries.SEEDS / 4);
        assertThat(verdicts.get(WireVerdict.INCOMPATIBLE)).isGreaterThan(Libraries.SEEDS / 4);
        assertThat(verdicts.getOrDefault(WireVerdict.UNKNOWN, 0)).isLessThan(Libraries.SEEDS / 20);
    }

    private void check(int seed, String writer, String reader, List<JsonNode> documents) {
        WireSchema older = WireSchema.parse(SchemaFormat.JSON, writer);
        WireSchema newer = WireSchema.parse(SchemaFormat.JSON, reader);
        WireOutcome strict = WireCompatibility.check(older, newer, Direction.BACKWARD, JsonWriterPolicy.STRICT);
        WireOutcome lenient = WireCompatibility.check(older, newer, Direction.BACKWARD, JsonWriterPolicy.LENIENT);
        Predicate<JsonNode> breaks =
                Libraries.validator(writer).and(Libraries.validator(reader).negate());
        String context = "seed %d%n%s%n%s%n%s".formatted(seed, writer, reader, strict);
        verdicts.merge(strict.verdict(), 1, Integer::sum);

        if (strict.passes()) {
            assertThat(documents).as(context).noneMatch(breaks);
        }
        if (lenient.passes()) {
            assertThat(documents)
                    .as("lenient, " + context)
                    .filteredOn(declaredBy(writer))
                    .noneMatch(breaks);
        }
        Stream.of(strict, lenient)
                .filter(outcome -> outcome.verdict() == WireVerdict.INCOMPATIBLE)
                .forEach(outcome -> assertThat(breaks)
                        .as(context)
                        .accepts(Libraries.JSON.readTree(outcome.witness().json())));
    }

    /** Documents with no properties, or with only such as the validator finds declared at the top level. */
    private static Predicate<JsonNode> declaredBy(String writer) {
        Predicate<JsonNode> bare = document -> !document.toString().contains(":");
        if (!writer.contains("2020-12")
                || writer.contains("additionalProperties")
                || writer.contains("unevaluatedProperties")) {
            return bare;
        }
        Predicate<JsonNode> closed =
                Libraries.validator(writer.replaceFirst("\\{", "{\"unevaluatedProperties\":false,"));
        return closed.and(document -> document.valueStream().allMatch(bare));
    }

    private static boolean isWellFounded(JsonNode schema) {
        try {
            WireSchema.parse(SchemaFormat.JSON, schema.toString());
            return true;
        } catch (InvalidSchemaException e) {
            assertThat(e).hasMessageContaining("refers to itself");
            return false;
        }
    }
}
