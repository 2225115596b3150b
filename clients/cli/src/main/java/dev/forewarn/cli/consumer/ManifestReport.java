package dev.forewarn.cli.consumer;

import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.report.CommandReport;
import dev.forewarn.cli.report.ContractResult;
import dev.forewarn.cli.report.ResultDetail;
import dev.forewarn.cli.report.ResultHeading;
import dev.forewarn.cli.report.ResultStatus;
import dev.forewarn.cli.report.UseText;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Problem;
import dev.forewarn.engine.document.SourcePosition;
import dev.forewarn.events.Wording;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Has the server check consumers' manifests, and places each problem that it finds at its line in the file. */
public final class ManifestReport {

    private final ServerSession session;
    private final ConsumerManifest manifest;

    private ManifestReport(ServerSession session, ConsumerManifest manifest) {
        this.session = session;
        this.manifest = manifest;
    }

    /** @param within how near a sunset must be to fail */
    public static CommandReport of(List<Path> files, Duration within, ServerSession session) {
        List<ContractResult> results = files.stream().map(ConsumerManifest::read).toList().stream()
                .flatMap(manifest -> new ManifestReport(session, manifest).results(within))
                .toList();
        if (results.isEmpty()) {
            throw CommandFailure.wrongInput("There is no subscription to check in " + Wording.list(files) + ".");
        }
        return new CommandReport(results, List.of());
    }

    private Stream<ContractResult> results(Duration within) {
        List<ConsumerManifest.Entry> entries = manifest.subscriptions();
        List<Contracts.ManifestEntry> sent = entries.stream()
                .map(entry -> new Contracts.ManifestEntry(entry.contract(), entry.majors(), entry.fieldNames()))
                .toList();
        List<Contracts.ManifestResult> checked = session.api()
                .contracts()
                .checkManifest(new Contracts.Manifest(manifest.team(), manifest.consumer(), sent, within));
        return IntStream.range(0, entries.size()).mapToObj(i -> result(entries.get(i), checked.get(i)));
    }

    private ContractResult result(ConsumerManifest.Entry entry, Contracts.ManifestResult checked) {
        return ContractResult.of(
                new ResultHeading(manifest.file(), entry.contract(), null, ""),
                checked.usable() ? ResultStatus.USABLE : ResultStatus.UNUSABLE,
                "%s %s all that %s uses."
                        .formatted(
                                UseText.majors(entry.majors()),
                                checked.usable() ? "has" : "does not keep",
                                manifest.consumer()),
                ResultDetail.of(checked.problems().stream()
                        .map(problem -> located(problem, entry))
                        .toList()));
    }

    private Problem located(Contracts.ManifestProblem problem, ConsumerManifest.Entry entry) {
        SourcePosition place = entry.fields() == null || problem.field() == null
                ? entry.place()
                : entry.fields().getOrDefault(problem.field(), entry.place());
        Instant sunset = problem.sunset();
        // A terminal also says how far away the date is.
        String message = sunset == null
                ? problem.message()
                : problem.message().replace(Wording.of(sunset), session.when(sunset));
        return new Problem(problem.severity(), manifest.file(), place.line(), place.column(), message);
    }
}
