package dev.forewarn.standalone.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual in step with the product. {@code -Dforewarn.docs=write} rewrites the generated pages. */
class ManualTest {
    static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    private static final Path README = ROOT.resolve("README.md");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final String GENERATED =
            "<!-- Generated: ./mvnw -Dquick -pl infra/standalone -am test -Dtest=ManualTest -Dforewarn.docs=write -->";

    @Test
    void theCommandsAreThoseOfTheCommandLine() throws IOException {
        keep("commands.md", "Commands", CommandsPage.text());
    }

    @Test
    void theRoutesAreThoseOfTheOpenApiDocument() throws IOException {
        keep("routes.md", "Routes", RoutesPage.text());
    }

    @Test
    void anIdInAQueryIsOneParameter() {
        assertThat(RoutesPage.text()).contains("`contract`, `proposal`").doesNotContain(".value`");
    }

    @Test
    void theSettingsAreThoseThatTheServicesBind() throws IOException {
        keep("settings.md", "Settings", SettingsPage.text());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachLinkLeadsToAFileAndAHeading(Path page) throws IOException {
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as(link.group()).contains(link.group(2));
            }
        }
    }

    @Test
    void theReadmeListsEachPage() throws IOException {
        assertThat(Files.readString(README))
                .contains(pages().stream()
                        .filter(page -> !page.equals(README))
                        .map(page -> "(docs/" + page.getFileName() + ")")
                        .toList());
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(README),
                            docs.filter(file -> file.toString().endsWith(".md")))
                    .toList();
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }

    private static void keep(String name, String title, String body) throws IOException {
        Path page = ROOT.resolve("docs").resolve(name);
        String text = "# %s\n\n%s\n\n%s".formatted(title, GENERATED, body);
        if ("write".equals(System.getProperty("forewarn.docs"))) {
            Files.writeString(page, text);
        }
        assertThat(Files.readString(page))
                .as("run this test with -Dforewarn.docs=write")
                .isEqualToNormalizingNewlines(text);
    }
}
