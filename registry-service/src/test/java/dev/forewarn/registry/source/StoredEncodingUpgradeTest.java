package dev.forewarn.registry.source;

import org.junit.jupiter.params.ParameterizedTest;
import java.util.List;
import java.nio.charset.Charset;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.jupiter.api.Test;
import java.nio.charset.StandardCharsets;
import dev.forewarn.engine.read.TextDecoder;
import static org.assertj.core.api.Assertions.assertThat;
class StoredEncodingUpgradeTest {
private static final String FILE = "id: orders\nowner: Łukasz\n";

@ParameterizedTest
@ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
void aFileThatFormatOneStoredStillDecodesWithOrWithoutAMark(String encoding) {
for (String text : List.of(FILE, "\uFEFF" + FILE)) {
assertThat(TextDecoder.decode(StoredEncodingUpgrade.withByteOrderMark(text.getBytes(Charset.forName(encoding))))).isEqualTo(FILE);
}}

@Test
void aUtf8FileKeepsItsBytes() {
byte[] file = FILE.getBytes(StandardCharsets.UTF_8);

assertThat(StoredEncodingUpgrade.withByteOrderMark(file)).isEqualTo(file);
}}
