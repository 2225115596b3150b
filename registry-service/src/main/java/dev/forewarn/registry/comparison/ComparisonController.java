package dev.forewarn.registry.comparison;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.forewarn.engine.change.Changes;
import dev.forewarn.engine.change.Comparison;
import dev.forewarn.engine.change.Options;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Step;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.wire.Outcome;
import dev.forewarn.engine.wire.Policy;
import dev.forewarn.engine.wire.SchemaFormat;
import dev.forewarn.engine.wire.Verdict;
import dev.forewarn.engine.wire.Wire;
import dev.forewarn.engine.wire.WireComparison;
import dev.forewarn.engine.wire.Witness;
import dev.forewarn.events.Finding;
import dev.forewarn.registry.contract.EngineMapper;
import dev.forewarn.registry.contract.TermsPolicy;
import dev.forewarn.registry.source.ReadingLimits;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@Tag(name = "Files")
class ComparisonController {
    private static final Outcome NO_SCHEMAS = Outcome.unknown(
            "The two do not both have an Avro, JSON Schema or Protobuf schema of one format, so there are no bytes to compare.");

    private final ContractReader reader;
    private final ReadingLimits limits;
    private final TermsPolicy terms;

    ComparisonController(ReadingLimits limits, TermsPolicy terms) {
        this.reader = limits.reader();
        this.limits = limits;
        this.terms = terms;
    }

    enum Format {
        AVRO,
        JSON,
        PROTOBUF,
        CONTRACT
    }

    /**
     * @param policy for JSON Schema; {@code LENIENT} for a contract and {@code STRICT} otherwise, if left out
     * @param id picks one from files that hold several contracts
     */
    record ComparisonRequest(
            @NotNull Format format,
            @NotNull JsonNode old,
            @NotNull @JsonProperty("new") JsonNode candidate,
            @Nullable Policy policy,
            @Nullable String id) {}

    /** @param levelFailure why the old side's compatibility level is not met, which also makes the step major */
    record ComparisonAnswer(
            List<Finding> findings,
            Step step,
            @Nullable String levelFailure,
            VerdictAnswer backward,
            VerdictAnswer forward) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record VerdictAnswer(
            Verdict verdict,
            @Nullable WitnessAnswer witness,
            @Nullable String reason) {
        static VerdictAnswer of(Outcome outcome) {
            Witness witness = outcome.witness();
            return new VerdictAnswer(
                    outcome.verdict(),
                    witness == null ? null : new WitnessAnswer(witness.json(), witness.base64()),
                    outcome.reason());
        }
    }

    /** @param json the record itself, with its numbers exactly as they were checked */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record WitnessAnswer(
            @JsonRawValue @Schema(implementation = Object.class)
            String json,

            @Nullable String base64) {}

    @PostMapping("/api/v1/comparisons")
    @Operation(
            summary =
                    "Compare two schemas or contracts: the findings, and a witness for each direction that breaks. Stores nothing.")
    ComparisonAnswer compare(@Valid @RequestBody ComparisonRequest body) {
        SchemaFormat format = body.format() == Format.CONTRACT
                ? null
                : SchemaFormat.valueOf(body.format().name());
        DataContract old = new Side("old", body.old()).read(reader, format, body.id());
        DataContract candidate = new Side("new", body.candidate()).read(reader, format, body.id());

        Comparison comparison = Changes.compare(List.of(old), candidate, new Options(terms.defaults(), false));
        Policy policy = requireNonNullElse(body.policy(), format == null ? Policy.LENIENT : Policy.STRICT);
        WireComparison wire = old.wire() == null
                        || candidate.wire() == null
                        || old.wire().format() != candidate.wire().format()
                ? new WireComparison(NO_SCHEMAS, NO_SCHEMAS)
                : Wire.compare(old.wire(), candidate.wire(), policy, limits.comparisonSteps());
        return new ComparisonAnswer(
                EngineMapper.INSTANCE.map(comparison.findings()),
                comparison.step(),
                comparison.levelFailure(),
                VerdictAnswer.of(wire.backward()),
                VerdictAnswer.of(wire.forward()));
    }
}
