package dev.forewarn.conventions;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** From a rule's number, one search finds its policy and its tests: {@code git grep -iE '\bn9[:_]' -- '*.java'}. */
class RuleNumbersTest {
    private static final Pattern HEADING = Pattern.compile("(?m)^### ([A-Z]\\d+) ");
    private static final Pattern POLICY = Pattern.compile("(?m)^/\\*\\*[\\s*]+([A-Z]\\d+): ");
    private static final Pattern LOOKS_LIKE_A_POLICY = Pattern.compile("\\b([PNRH]\\d+): ");
    private static final Pattern TEST = Pattern.compile("void ([a-z]\\d+)_");

    private static final List<String> RULES = HEADING.matcher(Project.read(Project.ROOT.resolve("docs/lifecycle.md")))
            .results()
            .map(heading -> heading.group(1))
            .toList();

    private static final Map<String, List<Path>> POLICIES = find(POLICY, "main");
    private static final Map<String, List<Path>> TESTS = find(TEST, "test");

    @ParameterizedTest
    @FieldSource("RULES")
    void oneClassCommentStartsWithTheNumber(String rule) {
        assertThat(POLICIES.get(rule)).hasSize(1);
    }

    @Test
    void noOtherCommentStartsWithOne() {
        assertThat(find(LOOKS_LIKE_A_POLICY, "main")).isEqualTo(POLICIES);
    }

    @ParameterizedTest
    @FieldSource("RULES")
    void aTestInTheModuleOfItsPolicyStartsWithTheNumber(String rule) {
        Path module = Project.modules().stream()
                .filter(POLICIES.get(rule).get(0)::startsWith)
                .findFirst()
                .orElseThrow();

        assertThat(TESTS.get(rule)).anyMatch(test -> test.startsWith(module), "in " + module);
    }

    @Test
    void noPolicyOrTestHasANumberThatTheManualLacks() {
        assertThat(RULES).doesNotHaveDuplicates().containsAll(POLICIES.keySet()).containsAll(TESTS.keySet());
    }

    /** The file of each match, by the rule's number. */
    private static Map<String, List<Path>> find(Pattern number, String kind) {
        Map<String, List<Path>> found = new TreeMap<>();
        for (Path module : Project.modules()) {
            for (Path file : Project.javaFiles(module, kind)) {
                number.matcher(Project.read(file))
                        .results()
                        .forEach(match -> found.computeIfAbsent(
                                        match.group(1).toUpperCase(Locale.ROOT), rule -> new ArrayList<>())
                                .add(file));
            }
        }
        return found;
    }
}
