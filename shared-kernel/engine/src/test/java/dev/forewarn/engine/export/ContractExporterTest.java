package dev.forewarn.engine.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.forewarn.engine.change.ContractComparer;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.Contracts;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.engine.read.Sample;
import dev.forewarn.engine.read.Supplied;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ContractExporterTest {

    @ParameterizedTest
    @EnumSource(Sample.class)
    void anOdcsExportIsCleanAndUnchanged(Sample sample) {
        Reading exported =
                Contracts.reading(ContractExporter.odcs(sample.contract()).text());

        assertThat(exported.problems()).isEmpty();
        assertThat(ContractComparer.compare(
                                sample.contract(), exported.contracts().get(0))
                        .findings())
                .isEmpty();
    }

    @Test
    void whatOdcsHasWordsForIsSaidInThem() {
        ExportResult export = ContractExporter.odcs(Sample.DCS.contract());

        assertThat(export.text()).contains("""
                      - name: station
                        description: A station's code
                        logicalType: string
                        physicalType: text
                        required: true
                        primaryKey: true
                        logicalTypeOptions:
                          pattern: "^[A-Z]{3}$"
                """);
        assertThat(export.omissions())
                .contains("ODCS 3.1 has no 'pii', which is kept as a custom property (tides.sensors[].serial)");
    }

    @Test
    void aJsonSchemaExportValidatesRecords() {
        ExportResult export = ContractExporter.jsonSchema(Sample.ODCS.contract());
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(export.text(), InputFormat.JSON);
        Predicate<String> accepts = record ->
                schema.validate(Contracts.json(record), InputFormat.JSON).isEmpty();

        assertThat(accepts)
                .accepts(
                        "{'call_id': 'c1'}",
                        "{'call_id': 'c1', 'flag': null, 'dýpi': 4.5, 'cargo': [{'code': 'x'}], 'crew': {'a': {'rank': 1}}}")
                .rejects(
                        "{}",
                        "{'call_id': 'c1', 'flag': 'SE'}",
                        "{'call_id': 'c1', 'dýpi': 0}",
                        "{'call_id': 'c1', 'cargo': [{}]}");
        assertThat(export.omissions())
                .contains(
                        "JSON Schema cannot express quality rules (calls, calls.dýpi)",
                        "JSON Schema cannot express service levels");
    }

    @Test
    void aJsonSchemaKeepsItsMeaningThroughAnExport() {
        DataContract source = Sample.JSON_SCHEMA.contract();

        assertThat(ContractComparer.compare(
                                source,
                                Contracts.read(
                                        ContractExporter.jsonSchema(source).text()))
                        .findings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"AVRO, pilot-boarded", "JSON_SCHEMA, tow", "PROTOBUF, lock-passed"})
    void aDraftIsACleanContractWithTheSchemasFields(Sample sample, String id) {
        Map<String, String> files = Map.of(
                "schema",
                sample.text(),
                "odcs",
                ContractDrafter.odcs(sample.contract()).text(),
                "naming",
                ContractDrafter.naming(sample.contract(), "schema").text());

        for (String main : List.of("odcs", "naming")) {
            Reading draft = Contracts.READER.read(new Bundle(main, files), Supplied.NOTHING);
            assertThat(draft.problems()).isEmpty();
            assertThat(draft.contracts().get(0).id()).isEqualTo(id);
            assertThat(Contracts.findings(ContractComparer.compare(
                            sample.contract(), draft.contracts().get(0))))
                    .containsExactly("SAFE model-named record");
        }
    }
}
