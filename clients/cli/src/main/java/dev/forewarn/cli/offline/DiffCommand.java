package dev.forewarn.cli.offline;

import dev.forewarn.cli.bundle.ContractOptions;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.InputFile;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.engine.change.ChangeSeverity;
import dev.forewarn.engine.change.ComparisonOptions;
import dev.forewarn.engine.model.ContractTerms;
import dev.forewarn.engine.model.VersionStep;
import dev.forewarn.engine.wire.CompatibilityLevel;
import dev.forewarn.engine.wire.JsonWriterPolicy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Show whom a change hurts, and whether the bytes still decode.",
        footer = {
            "",
            "The two files may be in different formats. Exits with 1 if the change needs a",
            "new major version.",
            "",
            "Example:",
            "  forewarn diff shipment-1.0.0.yaml shipment-2.0.0.yaml"
        })
public final class DiffCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "OLD", description = "The version in use; - for standard input.")
    Path oldFile;

    @Parameters(index = "1", paramLabel = "NEW", description = "The version that you propose.")
    Path newFile;

    @Option(
            names = "--policy",
            paramLabel = "POLICY",
            description =
                    "What a JSON writer sends: lenient (the default), only the properties that it declares; or strict, all that its schema allows.")
    JsonWriterPolicy policy = JsonWriterPolicy.LENIENT;

    @Option(
            names = "--level",
            paramLabel = "LEVEL",
            description =
                    "The compatibility level, if the old file sets none: backward (the default), forward, full or none.")
    CompatibilityLevel level = CompatibilityLevel.BACKWARD;

    @Option(names = "--fail-on", paramLabel = "WHAT", description = "breaking (the default), risky or never.")
    FailOn failOn = FailOn.BREAKING;

    @Mixin
    ContractOptions options;

    @Mixin
    Output output;

    enum FailOn {
        BREAKING,
        RISKY,
        NEVER
    }

    @Override
    public Integer call() {
        if (InputFile.isStandardInput(oldFile) && InputFile.isStandardInput(newFile)) {
            throw CommandFailure.wrongInput("Only one of the two files can be standard input.");
        }
        ContractTerms usual = ContractTerms.DEFAULTS;
        ContractTerms terms = new ContractTerms(
                usual.notice(), usual.externalNotice(), usual.deprecation(), usual.consent(), usual.inPlace(), level);
        List<ContractDiff> differences = ContractDiff.between(
                options.contracts(oldFile, output),
                options.contracts(newFile, output),
                new ComparisonOptions(terms, false),
                policy);
        output.result(() -> DiffJson.of(differences), () -> new DiffText(output).print(differences, newFile));
        return ExitStatus.of(differences.stream().noneMatch(this::fails));
    }

    private boolean fails(ContractDiff difference) {
        boolean risky = difference.comparison().findings().stream()
                .anyMatch(finding -> finding.severity() == ChangeSeverity.RISKY);
        return failOn != FailOn.NEVER && (difference.step() == VersionStep.MAJOR || (failOn == FailOn.RISKY && risky));
    }
}
