package dev.forewarn.registry.comparison;

import dev.forewarn.engine.read.Problem;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.registry.source.ContractBody;
import dev.forewarn.registry.source.ContractUpload;
import dev.forewarn.registry.source.ModelResponse;
import dev.forewarn.registry.source.ReadingLimits;
import dev.forewarn.registry.source.SuppliedMetadata;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Files")
record LintController(ReadingLimits limits) {

    record LintResponse(boolean valid, List<Problem> problems, List<LintedContract> contracts) {}

    record LintedContract(
            @Nullable String id,
            @Nullable String version,
            @Nullable String owner,
            String format,
            List<ModelResponse> models) {}

    @PostMapping("/api/v1/lints")
    @ContractBody
    @Operation(summary = "Read a contract file, and list its problems and its fields. Stores nothing.")
    LintResponse lint(ContractUpload upload, @ParameterObject SuppliedMetadata metadata) {
        Reading reading =
                upload.read(limits.reader(), new Supplied(metadata.id(), metadata.owner(), metadata.version()));
        List<LintedContract> contracts = reading.contracts().stream()
                .map(model -> new LintedContract(
                        model.id(),
                        Objects.toString(model.version(), null),
                        model.owner(),
                        model.format(),
                        ModelResponse.of(model)))
                .toList();
        return new LintResponse(reading.valid(), reading.problems(), contracts);
    }
}
