package dev.forewarn.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.connection.ServerOptions;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Problem;
import dev.forewarn.client.RefusedException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * What happened to one contract, to whom, and what to do next.
 *
 * @param summary a sentence
 * @param command what to type, which the advice leads up to
 */
public record ContractResult(
        ResultHeading subject,
        ResultStatus verdict,
        String summary,
        ResultDetail detail,
        @Nullable String advice,
        @Nullable String command) {

    /** For what the server refused. */
    public static ContractResult refused(ResultHeading subject, RefusedException refusal) {
        ResultDetail detail =
                new ResultDetail(refusal.findings(), List.of(), refusal.blockers(), List.of(), null, null);
        return of(subject, ResultStatus.failing(ServerOptions.statusOf(refusal)), "is refused.", detail)
                .advising(String.valueOf(refusal.getMessage()));
    }

    /** For a file, or a part of one, that cannot be used. */
    public static ContractResult invalid(Object file, String why) {
        return of(ResultHeading.ofFile(file), ResultStatus.INVALID, why, ResultDetail.NONE);
    }

    /** @param predicate what follows the subject's name in the summary */
    public static ContractResult of(
            ResultHeading subject, ResultStatus verdict, String predicate, ResultDetail detail) {
        return new ContractResult(subject, verdict, subject.name() + " " + predicate, detail, null, null);
    }

    public ContractResult advising(String text) {
        return new ContractResult(subject, verdict, summary, detail, text, null);
    }

    public ContractResult advising(String text, String toType) {
        return new ContractResult(subject, verdict, summary, detail, text, toType);
    }

    /** With one more warning about its file. */
    public ContractResult warning(String text) {
        Problem warning = new Problem("WARNING", requireNonNullElse(subject.file(), subject.name()), 1, 1, text);
        return new ContractResult(subject, verdict, summary, detail.with(warning), advice, command);
    }

    /** Whether the summary is all there is to say. */
    boolean brief() {
        return advice == null
                && detail.findings().isEmpty()
                && detail.consumers().isEmpty()
                && detail.problems().isEmpty();
    }

    Optional<String> nextStep() {
        return Optional.ofNullable(advice).map(text -> command == null ? text : text + " " + command);
    }

    /** All but the summary as plain lines, for a format that has no structure for it. */
    List<String> lines() {
        return Stream.of(
                        detail.problems().stream().map(ResultDetail::placed),
                        detail.findings().stream().map(finding -> finding.severity() + ": " + finding.message()),
                        detail.consumers().stream().map(party -> party.name() + ": " + party.standing()),
                        detail.furtherBlockers().stream(),
                        nextStep().stream())
                .flatMap(part -> part)
                .map(ResponsePrinter::oneLine)
                .toList();
    }

    ObjectNode json() {
        ObjectNode json = Output.object()
                .put("file", subject.file())
                .put("contract", subject.contract())
                .put("version", subject.version())
                .put("verdict", verdict.name())
                .put("passed", verdict.passes())
                .put("summary", summary)
                .put("advice", nextStep().orElse(null));
        ObjectNode more = JsonMapper.shared().valueToTree(detail);
        return json.setAll(more);
    }
}
