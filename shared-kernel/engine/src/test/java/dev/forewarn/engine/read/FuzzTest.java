package dev.forewarn.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.change.ContractComparer;
import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.export.ContractExporter;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.model.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Damages the samples at random. Whatever the text, reading throws nothing; and what reads without an error can be
 * compared and exported. {@code -Dforewarn.fuzz=N} sets the rounds for each sample.
 */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("forewarn.fuzz", 50);
    private static final Pattern TOKEN = Pattern.compile("\"[^\"\\n]*\"|[\\w$.#/-]+");
    private static final List<String> VALUES = List.of(
            "null",
            "true",
            "false",
            "[]",
            "{}",
            "\"\"",
            "\" \"",
            "-1",
            "0",
            "1e400",
            "0.5",
            "[[]]",
            "[null]",
            "[{}]",
            "{\"a\": {}}",
            "\"#\"",
            "\"a.b\"",
            "\"[]\"",
            "\"`\"",
            "\"\\u0000\"",
            "\"\\ud800\"",
            "*a",
            "&a",
            "!!binary",
            "<<",
            "\"%\"");

    @ParameterizedTest
    @EnumSource(Sample.class)
    void damageGivesProblemsAndNoException(Sample sample) {
        List<String> words = Stream.of(Sample.values())
                .flatMap(other -> TOKEN.matcher(other.text()).results())
                .map(match -> match.group())
                .toList();
        DataContract clean = sample.contract();
        String source = sample.text();
        int valid = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            Random random = new Random(seed * 7919L + sample.ordinal());
            String text = source;
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                text = damage(text, random, words);
            }
            try {
                valid += check(text, clean) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed + " gave " + e + " on:\n" + text, e);
            }
        }

        assertThat(valid).as("texts that stayed valid").isBetween(ROUNDS / 50, ROUNDS - ROUNDS / 50);
    }

    @Test
    void anyBytesAreTextOrAreRefused() {
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            byte[] bytes = new byte[random.nextInt(8)];
            random.nextBytes(bytes);
            try {
                assertThat(Contracts.reading(TextDecoder.decode(bytes)).problems())
                        .isNotEmpty();
            } catch (UndecodableTextException e) {
                refused++;
            }
        }

        assertThat(refused).isBetween(1, 4999);
    }

    private static boolean check(String text, DataContract clean) {
        Reading reading = Contracts.reading(text);
        ContractReader.namedFiles("contract", text);
        assertThat(reading.problems()).allMatch(problem -> problem.line() >= 1 && problem.column() >= 1);
        if (!reading.valid()) {
            return false;
        }
        assertThat(reading.contracts()).isNotEmpty();
        for (DataContract contract : reading.contracts()) {
            assertThat(ContractComparer.compare(contract, contract).findings()).isEmpty();
            assertThat(ContractComparer.compare(clean, contract).findings().isEmpty())
                    .isEqualTo(
                            ContractComparer.compare(contract, clean).findings().isEmpty());
            contract.fields()
                    .forEach(field ->
                            assertThat(FieldPath.parse(field.path().toString())).isEqualTo(field.path()));
            assertThat(JsonWriter.parse(ContractExporter.jsonSchema(contract).text()))
                    .isInstanceOf(DocumentNode.Mapping.class);
            assertThat(ContractComparer.compare(
                                    contract,
                                    Contracts.read(
                                            ContractExporter.odcs(contract).text()))
                            .findings())
                    .isEmpty();
        }
        return true;
    }

    private static String damage(String text, Random random, List<String> words) {
        int at = random.nextInt(text.length() + 1);
        Matcher token = TOKEN.matcher(text);
        int kind = random.nextInt(10);
        if (kind < 7 && token.find(at) && token.find()) {
            List<String> source = kind < 3 ? VALUES : words;
            String word = source.get(random.nextInt(source.size()));
            boolean quote = token.group().startsWith("\"") && kind >= 3 && !word.startsWith("\"");
            return text.substring(0, token.start()) + (quote ? '"' + word + '"' : word) + text.substring(token.end());
        }
        if (kind == 7) {
            return text.substring(0, at)
                    + (char) random.nextInt(random.nextBoolean() ? 128 : 65_536)
                    + text.substring(at);
        }
        List<String> lines = new ArrayList<>(List.of(text.split("\n")));
        String line = lines.remove(random.nextInt(lines.size()));
        if (kind == 8) {
            lines.add(random.nextInt(lines.size() + 1), line);
        }
        return String.join("\n", lines) + "\n";
    }
}
