package dev.forewarn.engine.read;

import static dev.forewarn.engine.read.Contracts.READER;
import static dev.forewarn.engine.read.Contracts.fields;
import static dev.forewarn.engine.read.Contracts.findings;
import static dev.forewarn.engine.read.Contracts.json;
import static dev.forewarn.engine.read.Contracts.only;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.change.ContractComparer;
import dev.forewarn.engine.change.ContractComparison;
import dev.forewarn.engine.model.ContractTerms;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.ListedConsumer;
import dev.forewarn.engine.model.Version;
import dev.forewarn.engine.model.VersionStep;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DataContractsV1Test {
    private static final String CONTRACT = """
            apiVersion: data-contracts/v1
            kind: DataContract
            metadata:
              name: meter-read
              version: 1.10
              owner: metering
              topic: meters.v1
              consumers:
                - {team: billing, use: monthly bills}
            sla:
              freshness_sla_minutes: 10
              breaking_change_notice_days: 21
            schema: {format: json-schema, path: ../schemas/read.json}
            quality_rules:
              - {field: meter_id, rule: not_null}
              - {field: 'dials[].value', rule: value >= 0}
            """;
    private static final String SCHEMA = json("""
            {'title': 'Read', 'type': 'object', 'required': ['meter_id'], 'properties': {
              'meter_id': {'type': 'string'},
              'dials': {'type': 'array', 'items': {'$ref': 'parts/dial.json'}}}}
            """);
    private static final String DIAL = json("{'type': 'object', 'properties': {'value': {'type': 'integer'}}}");

    private static Reading read(String contract, String schema, Supplied supplied) {
        Map<String, String> files =
                Map.of("contracts/read.yaml", contract, "schemas/read.json", schema, "schemas/parts/dial.json", DIAL);
        return READER.read(new Bundle("./contracts/read.yaml", files), supplied);
    }

    private static ContractComparison compareWith(String contract, String schema) {
        return ContractComparer.compare(
                only(read(CONTRACT, SCHEMA, Supplied.NOTHING)), only(read(contract, schema, Supplied.NOTHING)));
    }

    @Test
    void readsTheContractWithTheFilesThatItNames() {
        Reading reading = read(CONTRACT, SCHEMA, Supplied.NOTHING);
        DataContract contract = only(reading);

        assertThat(reading.problems()).isEmpty();
        assertThat(contract.version()).isEqualTo(new Version(1, 10, 0));
        assertThat(contract.terms().over(ContractTerms.DEFAULTS).notice()).isEqualTo(Duration.ofDays(21));
        assertThat(contract.consumers()).containsExactly(new ListedConsumer("billing", "monthly bills"));
        assertThat(contract.locations()).containsExactly("topic:meters.v1");
        assertThat(fields(contract))
                .containsExactly("meter_id string!", "dials array<object>", "dials[].value integer");
    }

    @Test
    void aClientCanLearnWhichFilesToSend() {
        assertThat(ContractReader.namedFiles("contracts/read.yaml", CONTRACT)).containsExactly("schemas/read.json");
        assertThat(ContractReader.namedFiles("schemas/read.json", SCHEMA)).containsExactly("schemas/parts/dial.json");
    }

    @Test
    void aMissingFileIsAnErrorWhereItIsNamed() {
        assertThat(Contracts.reading(CONTRACT).problems())
                .singleElement()
                .asString()
                .contains(":13:37: error", "schemas/read.json' is missing");
    }

    @Test
    void whatIsSuppliedWinsWithAWarning() {
        Reading reading = read(CONTRACT, SCHEMA, new Supplied(null, "grid", "v2"));

        assertThat(only(reading).owner()).isEqualTo("grid");
        assertThat(only(reading).version()).hasToString("2.0.0");
        assertThat(reading.problems()).hasSize(2);
    }

    @Test
    void aRenameIsOneFindingAndTakesItsQualityRuleAlong() {
        ContractComparison comparison =
                compareWith(CONTRACT.replace("meter_id", "device_id"), SCHEMA.replace("meter_id", "device_id"));

        assertThat(findings(comparison)).containsExactly("BREAKING field-renamed meter-read.meter_id");
        assertThat(comparison.findings().get(0).message()).isEqualTo("meter_id was renamed to device_id");
        assertThat(comparison.findings().get(0).after()).isEqualTo("meter-read.device_id");
    }

    @Test
    void anOptionalFieldIsMinorUnderTheDefaultLevel() {
        ContractComparison comparison =
                compareWith(CONTRACT, SCHEMA.replace(json("'dials':"), json("'note': {'type': 'string'}, 'dials':")));

        assertThat(findings(comparison)).containsExactly("SAFE field-added meter-read.note");
        assertThat(comparison.step()).isEqualTo(VersionStep.MINOR);
    }

    @Test
    void aWeakerRuleTouchesOnlyItsField() {
        assertThat(findings(compareWith(CONTRACT.replace(">= 0", ">= -5"), SCHEMA)))
                .containsExactly("BREAKING quality-rule-weakened meter-read.dials[].value");
    }

    @Test
    void aNewTitleIsAPatch() {
        assertThat(compareWith(CONTRACT, SCHEMA.replace("Read", "Reading")).step())
                .isEqualTo(VersionStep.PATCH);
    }
}
