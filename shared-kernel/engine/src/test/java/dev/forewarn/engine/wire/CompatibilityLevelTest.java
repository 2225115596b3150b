package dev.forewarn.engine.wire;

import static dev.forewarn.engine.wire.Schemas.avroRecord;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.schema.WireCompatibility;
import dev.forewarn.engine.schema.WireSchema;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CompatibilityLevelTest {
    /** A field is dropped, and comes back under the same name with another type. */
    private final List<WireSchema> earlier =
            List.of(avroRecord("{'name':'grams','type':'int','default':0}"), avroRecord(""));

    @ParameterizedTest
    @CsvSource({
        "NONE, ''",
        "BACKWARD, ''",
        "FORWARD, ''",
        "FULL, ''",
        "BACKWARD_TRANSITIVE, 0 BACKWARD",
        "FORWARD_TRANSITIVE, 0 FORWARD",
        "FULL_TRANSITIVE, 0 BACKWARD 0 FORWARD"
    })
    void onlyTransitiveLevelsLookPastTheLatest(CompatibilityLevel level, String expected) {
        assertThat(violations(level, earlier, "{'name':'grams','type':'string','default':''}"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"NONE, ''", "BACKWARD, 1 BACKWARD", "FORWARD, ''", "FULL, 1 BACKWARD", "FULL_TRANSITIVE, 1 BACKWARD"})
    void eachLevelAsksOnlyItsOwnDirections(CompatibilityLevel level, String expected) {
        assertThat(violations(level, earlier, "{'name':'lot','type':'string'}")).isEqualTo(expected);
    }

    @ParameterizedTest
    @EnumSource
    void aFirstSchemaPassesEveryLevel(CompatibilityLevel level) {
        assertThat(violations(level, List.of(), "")).isEmpty();
    }

    @Test
    void aChangeOfFormatIsUnknownAndFailsTheLevel() {
        assertThat(WireCompatibility.violations(
                        CompatibilityLevel.BACKWARD, earlier, Schemas.json("{}"), JsonWriterPolicy.STRICT))
                .singleElement()
                .extracting(violation -> violation.outcome().verdict())
                .isEqualTo(WireVerdict.UNKNOWN);
    }

    private static String violations(CompatibilityLevel level, List<WireSchema> earlier, String fields) {
        return WireCompatibility.violations(level, earlier, avroRecord(fields), JsonWriterPolicy.STRICT).stream()
                .map(violation -> violation.index() + " " + violation.direction())
                .collect(Collectors.joining(" "));
    }
}
