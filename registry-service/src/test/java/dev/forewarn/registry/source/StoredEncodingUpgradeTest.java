package dev.forewarn.registry.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.read.TextDecoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredEncodingUpgradeTest {
    private static final String FILE = "id: orders\nowner: Łukasz\n";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aFileThatFormatOneStoredStillDecodesWithOrWithoutAMark(String encoding) {
        for (String text : List.of(FILE, "\uFEFF" + FILE)) {
            assertThat(TextDecoder.decode(
                            StoredEncodingUpgrade.withByteOrderMark(text.getBytes(Charset.forName(encoding)))))
                    .isEqualTo(FILE);
        }
    }

    @Test
    void aUtf8FileKeepsItsBytes() {
        byte[] file = FILE.getBytes(StandardCharsets.UTF_8);

        assertThat(StoredEncodingUpgrade.withByteOrderMark(file)).isEqualTo(file);
    }
}
