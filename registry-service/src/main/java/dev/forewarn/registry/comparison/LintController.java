package dev.forewarn.registry.comparison;

import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Problem;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.registry.source.Beside;
import dev.forewarn.registry.source.ContractBody;
import dev.forewarn.registry.source.ModelAnswer;
import dev.forewarn.registry.source.ReadingLimits;
import dev.forewarn.registry.source.Upload;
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
class LintController {
    private final ContractReader reader;

    LintController(ReadingLimits limits) {
        this.reader = limits.reader();
    }

    record LintAnswer(boolean valid, List<Problem> problems, List<LintedContract> contracts) {}

    record LintedContract(
            @Nullable String id,
            @Nullable String version,
            @Nullable String owner,
            String format,
            List<ModelAnswer> models) {}

    @PostMapping("/api/v1/lints")
    @ContractBody
    @Operation(summary = "Read a contract file, and list its problems and its fields. Stores nothing.")
    LintAnswer lint(Upload upload, @ParameterObject Beside beside) {
        Reading reading = upload.read(reader, new Supplied(beside.id(), beside.owner(), beside.version()));
        List<LintedContract> contracts = reading.contracts().stream()
                .map(model -> new LintedContract(
                        model.id(),
                        Objects.toString(model.version(), null),
                        model.owner(),
                        model.format(),
                        ModelAnswer.of(model)))
                .toList();
        return new LintAnswer(reading.valid(), reading.problems(), contracts);
    }
}
