package dev.forewarn.cli.offline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.cli.Run;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DiffCommandTest {
    private static final String OPEN = "{'type':'object','properties':{'lot':{'type':'string'}%s}}";

    @TempDir
    Path folder;

    @Test
    void aBreakingChangeSaysWhatHappenedShowsARecordAndNamesTheVersion() {
        Run run = Run.of("diff", contract("old", "{'name':'grams','type':'int'}"), contract("new", ""));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .containsSubsequence(
                        "parcel needs a new major version: 1.2.0 to 2.0.0.",
                        "BREAKING  grams was removed",
                        "backward  COMPATIBLE",
                        "forward   INCOMPATIBLE",
                        "Witness: {\"lot\":\"text\"}",
                        "The new file says 1.2.0. Set its version to 2.0.0.");
    }

    @Test
    void programsGetTheSameAsJson() {
        JsonNode json = Run.of(
                        "diff",
                        contract("old", "{'name':'grams','type':'int'}"),
                        contract("new", ""),
                        "--output",
                        "json")
                .json();

        assertThat(Stream.of(
                                "/step",
                                "/nextVersion",
                                "/findings/0/rule",
                                "/findings/0/path",
                                "/backward/verdict",
                                "/forward/witness/base64")
                        .map(path -> json.at(path).asString()))
                .containsExactly("MAJOR", "2.0.0", "field-removed", "parcel.grams", "COMPATIBLE", "CHRleHQ=");
    }

    @Test
    void anUnchangedContractPasses() {
        assertThat(Run.of("diff", contract("old", ""), contract("new", "")))
                .returns(0, Run::status)
                .extracting(Run::out)
                .asString()
                .isEqualToIgnoringNewLines("parcel is unchanged.");
    }

    @ParameterizedTest
    @CsvSource({"--policy, lenient, 0", "--policy, strict, 1", "--level, full, 0"})
    void anOptionalPropertyFailsOnlyTheStrictPolicy(String option, String value, int status) {
        Path old = Run.file(folder, "old.json", OPEN.formatted(""));
        Path changed = Run.file(folder, "new.json", OPEN.formatted(",'grams':{'type':'integer'}"));

        assertThat(Run.of("diff", old, changed, option, value).status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"--fail-on, breaking, 0", "--fail-on, risky, 1", "--fail-on, never, 0", "--level, forward, 1"})
    void aRiskyChangeFailsOnRequest(String option, String value, int status) {
        Path old = Run.file(folder, "old.json", OPEN.formatted(",'grade':{'enum':['A']}"));
        Path changed = Run.file(folder, "new.json", OPEN.formatted(",'grade':{'enum':['A','B']}"));

        assertThat(Run.of("diff", old, changed, option, value).status()).isEqualTo(status);
    }

    @Test
    void theModelsOfDbtFilesArePairedByName() {
        String model = "  - {name: %s, columns: [{name: id, data_type: int}]}\n";
        Path old = Run.file(folder, "old.yml", "models:\n" + model.formatted("orders") + model.formatted("returns"));
        Path changed =
                Run.file(folder, "new.yml", "models:\n" + model.formatted("refunds") + model.formatted("orders"));

        Run run = Run.of("diff", old, changed, "--output", "json");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.json()
                        .get("contracts")
                        .valueStream()
                        .map(each -> each.get("id").asString() + " "
                                + each.get("step").asString()))
                .containsExactly("orders NONE", "returns MAJOR", "refunds MINOR");
        assertThat(Run.of("diff", old, changed, "--id", "orders").status()).isZero();
    }

    @Test
    void aFileWithErrorsIsWrongInputAndNoVerdict() {
        Run run = Run.of("diff", contract("old", ""), contract("new", "{'name':'grams','type':'innt'}"));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("cannot be read as a contract", "innt");
    }

    private Path contract(String name, String field) {
        Run.file(
                folder,
                name + ".avsc",
                "{'type':'record','name':'Parcel','fields':[{'name':'lot','type':'string'}%s]}"
                        .formatted(field.isEmpty() ? "" : "," + field));
        return Run.file(folder, name + ".yaml", """
                apiVersion: data-contracts/v1
                kind: DataContract
                metadata: {name: parcel, version: 1.2.0, owner: depot}
                schema: {format: avro, path: %s.avsc}
                """.formatted(name));
    }
}
