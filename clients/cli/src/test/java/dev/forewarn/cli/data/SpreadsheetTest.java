package dev.forewarn.cli.data;

import static dev.forewarn.cli.data.Parcels.failures;
import static dev.forewarn.cli.data.Parcels.validate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.forewarn.cli.Run;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A file that a spreadsheet has saved gives the clean file's result, or a message that names the ambiguity. */
class SpreadsheetTest {
    private static final List<String> CLEAN = List.of(
            "parcels:valuables-are-insured []",
            "parcel_id:unique [P0002]",
            "carrier:accepted_values [Hermes]",
            "city:not_null []",
            "weight_kg:value > 0 and value <= 31.5 [31.75]",
            "due_on:value > sent_at [2026-04-06]");

    @TempDir
    Path folder;

    private static Arguments variant(String name, String charset, UnaryOperator<String> saving) {
        return arguments(name, Charset.forName(charset), saving);
    }

    private static String delimited(String csv, String delimiter) {
        return csv.replaceAll(",(?! )", delimiter);
    }

    private static String german(String csv) {
        return delimited(csv, ";")
                .replaceAll("(\\d)\\.(\\d)", "$1,$2")
                .replace("000;", ".000;")
                .replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3.$2.$1")
                .replaceAll("T(\\d\\d:\\d\\d):00Z", " $1")
                .replace("true", "WAHR")
                .replace("false", "FALSCH")
                .replace("\n", "\r\n");
    }

    static Stream<Arguments> variants() {
        return Stream.of(
                variant("clean", "UTF-8", csv -> csv),
                variant("a byte-order mark", "UTF-8", csv -> "\ufeff" + csv),
                variant("German Excel", "windows-1252", SpreadsheetTest::german),
                variant("a sep= line", "windows-1252", csv -> "sep=;\r\n" + german(csv)),
                variant("Unicode text", "UTF-16", csv -> delimited(csv, "\t")),
                variant("UTF-16 without a mark", "UTF-16LE", csv -> csv),
                variant("decimal commas in quotes", "UTF-8", csv -> csv.replaceAll("(\\d+)\\.(\\d+)", "\"$1,$2\"")),
                variant(
                        "thousands",
                        "UTF-8",
                        csv -> csv.replace("125000", "\"125,000\"").replace("250000", "250\u00a0000")),
                variant("title rows", "UTF-8", csv -> "Parcels,,,,,,,\ncity,\"all, sorted\",,,,,,\n,,,,,,,\n" + csv),
                variant("empty rows and columns", "UTF-8", csv -> csv.replace("\n", ",,\n,,,,,,,,,\n\n")),
                variant("old Mac line ends", "UTF-8", csv -> csv.replace('\n', '\r')),
                variant(
                        "header case",
                        "UTF-8",
                        csv -> csv.replace("parcel_id,carrier", "Parcel ID, CARRIER ")
                                .replace("sent_at", "SentAt")),
                variant(
                        "American dates",
                        "UTF-8",
                        csv -> csv.replaceAll("20(\\d\\d)-0?(\\d+)-0?(\\d+)", "$2/$3/$1")
                                .replace("T14:05:00Z", " 2:05 PM")
                                .replaceAll("T(\\S{5}):00Z", " $1")),
                variant(
                        "British dates",
                        "UTF-8",
                        csv -> csv.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3/$2/$1")
                                .replaceAll("T(\\S{8})Z", " $1")),
                variant(
                        "named months",
                        "UTF-8",
                        csv -> csv.replaceAll(",2026-03-(\\d\\d)\n", ",$1-Mar-26\n")
                                .replaceAll(",2026-04-(\\d\\d)\n", ",\"April $1, 2026\"\n")),
                variant("dates at midnight", "UTF-8", csv -> csv.replaceAll("(\\d)\n", "$1 00:00:00\n")),
                variant(
                        "joined exports",
                        "UTF-8",
                        csv -> csv.replace("P0004", csv.lines().findFirst().orElseThrow() + "\nP0004")));
    }

    @Test
    void aFileThatIsNotUtf8IsRefusedAtItsLineAndNotGuessed() throws IOException {
        Path saved = Files.writeString(
                folder.resolve("saved.csv"),
                "parcel_id,carrier\nP0001,post\nP0002,\u0141\u00f3d\u017a\n",
                Charset.forName("windows-1250"));

        assertThat(validate(Parcels.CONTRACT, saved).err()).contains("line 3 is not UTF-8", "--encoding");
    }

    @Test
    void utf16WithoutAMarkIsRefusedAndNotGuessed() throws IOException {
        Path saved = Files.writeString(folder.resolve("saved.csv"), "parcel_id\nP0001\n", Charset.forName("UTF-16LE"));

        assertThat(validate(Parcels.CONTRACT, saved).err()).contains("line 1 is not UTF-8", "--encoding");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("variants")
    void givesTheCleanResult(String name, Charset charset, UnaryOperator<String> saving) throws IOException {
        String saved = saving.apply(Files.readString(Parcels.FOLDER.resolve("parcels.csv")));
        Run run = validate(
                Parcels.CONTRACT,
                Files.writeString(folder.resolve("saved.csv"), saved, charset),
                "--encoding",
                charset.name());

        assertThat(failures(run)).isEqualTo(CLEAN);
        assertThat(run.json().path("rows").asInt()).isEqualTo(6);
        assertThat(run.json().path("rejected").asInt()).isEqualTo(3);
        assertThat(run.err()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            , ¦ value_cents
            | ¦ value_cents
            tab ¦ value_cents
            tab ¦ weight_kg
            """)
    void aPointThatMayGroupThousandsIsNotGuessed(String delimiter, String column) {
        String text = delimited("city," + column + "\nOslo,250.000\n", delimiter.replace("tab", "\t"));
        Run run = Run.of("validate", Parcels.CONTRACT, Run.file(folder, "d.csv", text));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("can be 250.000 or 250000. Say which with --decimal");
    }

    /** A field that admits no value shows how each cell was read. */
    private Run readAs(String type, String cells, String... options) {
        Path contract = Run.file(folder, "c.yaml", """
                apiVersion: v3.1.0
                kind: DataContract
                id: c
                version: 1.0.0
                schema: [{name: c, properties: [{name: n}, {name: x, logicalType: %s, quality: [{metric: invalidValues, arguments: {validValues: []}}]}]}]
                """.formatted(type));
        Path data = Run.file(folder, "d.csv", "n;x\n1;" + cells.replace(" | ", "\n1;") + "\n");
        return validate(contract, data, (Object[]) options);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            number ¦ 1.234 | 2,5 ¦ ¦ x:accepted_values [1234, 2.5]
            number ¦ 1.234 | 2.5 ¦ ¦ x:accepted_values [1.234, 2.5]
            number ¦ 1.234 ¦ --decimal=comma ¦ x:accepted_values [1234]
            number ¦ 0,125 | −1 234,5 | 1,5E+3 ¦ ¦ x:accepted_values [0.125, -1234.5, 1500]
            number ¦ 12% | 1,2,3 ¦ ¦ x:type [12%, 1,2,3]
            integer ¦ 007 | NULL | 12,00 | 1E+05 ¦ ¦ x:accepted_values [7, 12, 100000]
            integer ¦ NA | 1 ¦ --null=NA ¦ x:accepted_values [1]
            date ¦ 01/02/2027 ¦ --date-order=dmy ¦ x:accepted_values [2027-02-01]
            date ¦ 46418 | 46419 ¦ ¦ x:accepted_values [2027-01-31, 2027-02-01]
            date ¦ 12/31/85 | 1/2/30 | 1/2/1930 ¦ --now=2027-01-01 ¦ x:accepted_values [1985-12-31, 2030-01-02, 1930-01-02]
            date ¦ 12 | 2027-02-30 | 2027-01-31 14:00 ¦ ¦ x:type [12, 2027-02-30, 2027-01-31 14:00]
            timestamp ¦ 31.01.2027 14:05 | 2027-01-31 14:05Z ¦ --zone=Europe/Berlin ¦ x:accepted_values [2027-01-31T13:05:00Z, 2027-01-31T14:05:00Z]
            time ¦ 2:05 PM | 9:30 ¦ ¦ x:accepted_values [14:05, 09:30]
            array ¦ [1, 2.50] ¦ ¦ x:accepted_values [[1,2.5]]
            """)
    void readsCellsAsTheyWereMeant(String type, String cells, String option, String read) {
        assertThat(failures(readAs(type, cells, Stream.ofNullable(option).toArray(String[]::new))))
                .containsExactly(read);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            number ¦ 7 | 1.234 ¦ line 3: "1.234" can be 1.234 or 1234. Say which with --decimal point or --decimal comma.
            integer ¦ 1,000 ¦ line 2: "1,000" can be 1000 or 1.000.
            integer ¦ 4,00638E+12 ¦ line 2: a spreadsheet has rounded a whole number to "4,00638E+12".
            date ¦ 01/02/2027 ¦ line 2: "01/02/2027" can be 2027-02-01 or 2027-01-02. Say which with --date-order dmy or --date-order mdy.
            date ¦ 13/02/2027 | 02/13/2027 | 01/02/2027 ¦ line 4: "01/02/2027" can be
            timestamp ¦ 2027-01-31 14:05 CST ¦ line 2: "CST" can mean several time zones.
            """)
    void namesWhatCouldBeReadInTwoWays(String type, String cells, String message) {
        Run run = readAs(type, cells);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out() + run.err().replace("\"", "\\\"")).contains(message.replace("\"", "\\\""));
    }
}
