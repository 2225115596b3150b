package dev.forewarn.cli.offline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.cli.Run;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LintCommandTest {
    private static final String CONTRACT = """
            apiVersion: v3.1.0
            kind: DataContract
            id: päckchen
            version: 1.0.0
            status: active
            schema:
              - name: parcels
                properties:
                  - {name: größe, logicalType: integer}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM"})
    void listsTheFieldsOfAFileHoweverItWasSaved(String encoding) throws IOException {
        Path file =
                Files.writeString(folder.resolve("a.yaml"), CONTRACT.replace("\n", "\r\n"), Charset.forName(encoding));

        Run run = Run.of("lint", file, "--output", "json");

        assertThat(run.status()).isZero();
        assertThat(run.json().at("/contracts/0/id").asString()).isEqualTo("päckchen");
        assertThat(run.json().at("/contracts/0/models/0/fields/0/path").asString())
                .isEqualTo("größe");
    }

    @Test
    void aFileInAnotherEncodingIsAnErrorWithItsLine() throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), CONTRACT, StandardCharsets.ISO_8859_1);

        assertThat(Run.of("lint", file))
                .returns(1, Run::status)
                .extracting(Run::out)
                .asString()
                .contains(file + ":3:1: error", "Save it as UTF-8");
    }

    @Test
    void aWarningFailsOnlyAStrictRun() {
        Path file = Run.file(folder, "a.yaml", CONTRACT + "descripton: {}\n");

        assertThat(Run.of("lint", file))
                .returns(0, Run::status)
                .extracting(Run::out)
                .asString()
                .contains(file + ":10:1: warning", "is valid");
        assertThat(Run.of("lint", file, "--strict").status()).isEqualTo(1);
    }

    @Test
    void oneBadFileAmongSeveralFailsTheRun() {
        Path good = Run.file(folder, "a.yaml", CONTRACT);
        Path bad = Run.file(folder, "b.yaml", CONTRACT + "id: again\n");

        Run run = Run.of("lint", bad, good);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .contains(
                        bad + ":10:1: error",
                        bad + " is not valid: 1 error",
                        good + " is valid: päckchen 1.0.0 (odcs), 1 model, 1 field");
    }

    @Test
    void avroTypesFromOtherFilesAreGivenBesideIt() {
        Path size =
                Run.file(folder, "size.avsc", "{'type':'record','name':'Size','fields':[{'name':'mm','type':'int'}]}");
        Path parcel = Run.file(
                folder, "parcel.avsc", "{'type':'record','name':'Parcel','fields':[{'name':'size','type':'Size'}]}");

        assertThat(Run.of("lint", parcel).status()).isEqualTo(1);
        assertThat(Run.of("lint", parcel, "--with", size).out()).contains("is valid", "2 fields");
    }
}
