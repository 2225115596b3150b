package dev.forewarn.engine.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forewarn.engine.change.ContractComparer;
import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.document.ParsedDocuments;
import dev.forewarn.engine.document.YamlWriter;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Field;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them give the same result as a clean one. */
class SavedFilesTest {
    private static final String BOM = String.valueOf((char) 0xFEFF);

    private static void assertSame(Sample sample, String text) {
        DataContract saved = Contracts.read(text);

        assertThat(ContractComparer.compare(sample.contract(), saved).findings())
                .isEmpty();
        assertThat(saved.fields())
                .containsExactlyInAnyOrderElementsOf(sample.contract().fields());
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void encodingsMarksAndLineEnds(Sample sample) {
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")) {
            String text = BOM + sample.text().replace("\n", "\r\n");
            assertSame(sample, TextDecoder.decode(text.getBytes(Charset.forName(charset))));
        }
        assertSame(sample, TextDecoder.decode(sample.text().getBytes(StandardCharsets.UTF_8)));
        assertSame(sample, BOM + sample.text().replace("\n", "\r"));
    }

    @ParameterizedTest
    @EnumSource(value = Sample.class, mode = Mode.EXCLUDE, names = "PROTOBUF")
    void sortedKeysJsonWithTabsAndYamlWithComments(Sample sample) {
        DocumentNode tree =
                ParsedDocuments.parse("", sample.text(), 100, 10_000).roots().get(0);

        assertSame(sample, JsonWriter.canonical(tree));
        assertSame(sample, JsonWriter.pretty(tree).replaceAll("(?m)^ +", "\t"));
        assertSame(
                sample,
                "# ✓\n---\n"
                        + YamlWriter.write(Map.of("k", tree))
                                .replaceAll("(?m)^(k:\n)?  ", "")
                                .replace("\n", " # why\n") + "---\n");
    }

    @Test
    void anchorsAndMergeKeys() {
        String merged = Contracts.orders(
                "&text {name: a, logicalType: string, required: true}",
                "{name: b, <<: *text}",
                "{<<: [{required: false}, *text], name: c}");

        assertThat(Contracts.fields(Contracts.read(merged))).containsExactly("a string!", "b string!", "c string");
    }

    @Test
    void scalarsKeepTheirText() {
        String names =
                Contracts.orders("{name: NO}", "{name: on}", "{name: 2031-03-09}", "{name: 007}", "{name: 名前🚢}");

        assertThat(Contracts.read(names).models().get(0).root().children())
                .extracting(Field::name)
                .containsExactly("NO", "on", "2031-03-09", "007", "名前🚢");
        assertThat(Contracts.findings(Contracts.compare(
                        Contracts.orders("{name: v, logicalType: string, enum: [1.10]}"),
                        Contracts.orders("{name: v, logicalType: string, enum: [1.1]}"))))
                .contains("BREAKING enum-narrowed orders.v");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2030-01-01T12:00:00+0100",
                "2030-01-01 12:00 +01:00",
                "2030-01-01 11:00:00 UTC",
                "2030-01-01T11:00:00.000"
            })
    void timesInTheirUsualSpellings(String time) {
        assertSame(Sample.DBT, Sample.DBT.text().replace("2030-01-01 12:00:00+01:00", time));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aWideEncodingWithoutItsMarkIsRefusedAndNotGuessed(String charset) {
        assertThatThrownBy(() -> TextDecoder.decode("a: 1".getBytes(Charset.forName(charset))))
                .isInstanceOf(UndecodableTextException.class)
                .hasMessageContaining("save it as UTF-8");
    }

    @Test
    void anotherEncodingIsRefusedWithItsLine() {
        assertThatThrownBy(() -> TextDecoder.decode("a: 1\nb: Tórshavn".getBytes(StandardCharsets.ISO_8859_1)))
                .isInstanceOf(UndecodableTextException.class)
                .hasMessage("the file is not valid UTF-8: see the byte 0xF3 on line 2. Save it as UTF-8");
    }
}
