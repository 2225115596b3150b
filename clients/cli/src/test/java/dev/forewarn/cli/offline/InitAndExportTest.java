package dev.forewarn.cli.offline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.cli.Run;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitAndExportTest {
    @TempDir
    Path folder;

    private Path schema;

    @BeforeEach
    void writeSchema() {
        schema = Run.file(
                folder,
                "schemas/parcel.avsc",
                "{'type':'record','name':'ParcelSent','fields':[{'name':'größe','type':'int'}]}");
    }

    @Test
    void aDraftIsAValidContractWithTheSchemasFields() {
        Path draft = Run.file(folder, "draft.yaml", "");

        assertThat(Run.of("init", schema, "--owner", "depot", "--out", draft, "--force")
                        .status())
                .isZero();
        assertThat(Run.of("lint", draft, "--strict"))
                .returns(0, Run::status)
                .extracting(Run::out)
                .asString()
                .contains("parcel-sent 1.0.0 (odcs), 1 model, 1 field");
    }

    @Test
    void aLinkedDraftNamesTheSchemaFromItsOwnFolder() throws IOException {
        Path draft = Files.createDirectory(folder.resolve("contracts")).resolve("parcel.yaml");

        Run.of("init", schema, "--link", "--out", draft);

        assertThat(draft).content(StandardCharsets.UTF_8).contains("../schemas/parcel.avsc");
        assertThat(Run.of("lint", draft).out()).contains("(data-contracts/v1), 1 model, 1 field");
    }

    @Test
    void anExistingFileIsKept() {
        Path existing = Run.file(folder, "contract.yaml", "mine");

        assertThat(Run.of("init", schema, "--out", existing))
                .returns(2, Run::status)
                .extracting(Run::err)
                .asString()
                .contains("--force");
        assertThat(existing).hasContent("mine");
    }

    @Test
    void anExportToOdcsIsUnchanged() {
        Path exported = folder.resolve("parcel.yaml");

        Run.of("export", schema, "--to", "odcs", "--out", exported);

        assertThat(Run.of("diff", schema, exported).out()).contains("is unchanged");
    }

    @Test
    void standardOutputHoldsTheDocumentAndNothingElse() {
        assertThat(Run.of("export", schema, "--to", "json-schema")
                        .json()
                        .at("/properties/größe/type")
                        .asString())
                .isEqualTo("integer");
    }

    @Test
    void aFileWithSeveralContractsNeedsAnId() {
        Path dbt = Run.file(
                folder,
                "models.yml",
                "models: [{name: orders, columns: [{name: id}]}, {name: returns, columns: [{name: id}]}]");

        assertThat(Run.of("export", dbt, "--to", "odcs").err()).contains("Pick one with --id: orders, returns");
        assertThat(Run.of("export", dbt, "--to", "odcs", "--id", "returns").out())
                .contains("id: returns");
    }
}
