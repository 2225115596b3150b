package dev.forewarn.cli.consumer;

import static java.util.Objects.requireNonNullElse;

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
import dev.forewarn.client.Proposals;
import dev.forewarn.client.RefusedException;
import dev.forewarn.engine.document.SourcePosition;
import dev.forewarn.events.Wording;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The consumer's CI gate: whether all that one entry of a manifest uses is there, and will stay for a while. */
public final class ConsumerCheck {
    private static final String ERROR = "ERROR";
    private static final String WARNING = "WARNING";

    private final ServerSession session;
    private final ConsumerManifest manifest;
    private final ConsumerManifest.Entry wanted;
    private final Duration within;
    private final List<Problem> problems = new ArrayList<>();

    private ConsumerCheck(
            ServerSession session, ConsumerManifest manifest, ConsumerManifest.Entry wanted, Duration within) {
        this.session = session;
        this.manifest = manifest;
        this.wanted = wanted;
        this.within = within;
    }

    /** @param within how near a sunset must be to fail */
    public static CommandReport of(List<Path> files, Duration within, ServerSession session) {
        List<ContractResult> results = files.stream().map(ConsumerManifest::read).toList().stream()
                .flatMap(manifest -> manifest.subscriptions().stream()
                        .map(wanted -> new ConsumerCheck(session, manifest, wanted, within).result()))
                .toList();
        if (results.isEmpty()) {
            throw CommandFailure.wrongInput("There is no subscription to check in " + Wording.list(files) + ".");
        }
        return new CommandReport(results, List.of());
    }

    private ContractResult result() {
        try {
            check(session.api().contracts().get(wanted.contract()));
        } catch (RefusedException e) {
            if (!e.code().equals("contract-not-found")) {
                throw e;
            }
            note(ERROR, wanted.place(), String.valueOf(e.getMessage()));
        }
        ResultHeading heading = new ResultHeading(manifest.file(), wanted.contract(), null, "");
        String uses = UseText.majors(wanted.majors());
        return problems.stream().anyMatch(problem -> problem.severity().equals(ERROR))
                ? ContractResult.of(
                        heading,
                        ResultStatus.UNUSABLE,
                        uses + " does not keep all that " + manifest.consumer() + " uses.",
                        ResultDetail.of(problems))
                : ContractResult.of(
                        heading,
                        ResultStatus.USABLE,
                        uses + " has all that " + manifest.consumer() + " uses.",
                        ResultDetail.of(problems));
    }

    private void check(Contracts.Contract contract) {
        List<VersionFields> versions = new ArrayList<>();
        for (int number : wanted.majors()) {
            Contracts.Major major = contract.majors().stream()
                    .filter(one -> one.major() == number)
                    .findFirst()
                    .orElse(null);
            if (major == null) {
                note(ERROR, wanted.place(), "There is no v" + number + "." + instead(contract));
            } else if (major.state().equals("RETIRED")) {
                note(ERROR, wanted.place(), "v" + number + " is retired." + instead(contract));
            } else {
                if (major.state().equals("DEPRECATED") && !subscribed(number)) {
                    note(
                            ERROR,
                            wanted.place(),
                            "v" + number + " is deprecated, and takes no new subscriptions." + instead(contract));
                } else if (major.sunset() != null) {
                    ending(wanted.place(), "v" + number, major.sunset(), instead(contract));
                }
                VersionFields fields =
                        VersionFields.of(session.api().contracts().version(contract.id(), major.latest()));
                major.deprecatedFields().forEach(field -> check(field, fields));
                versions.add(fields);
            }
        }
        namedFields().forEach((name, place) -> {
            if (!versions.isEmpty() && versions.stream().noneMatch(fields -> fields.has(name))) {
                note(ERROR, place, "There is no field " + name + ".");
            }
        });
        contract.openProposals().forEach(this::checkProposal);
    }

    private void check(Contracts.DeprecatedField field, VersionFields fields) {
        String instead = field.replacement() == null ? "" : " Use " + field.replacement() + ".";
        boolean retired = field.state().equals("RETIRED");
        if (wanted.fields() == null) {
            if (retired) {
                note(
                        WARNING,
                        wanted.place(),
                        field.field() + " is retired. List the fields that you use, to have them checked." + instead);
            } else {
                ending(
                        wanted.place(),
                        field.field(),
                        field.sunset(),
                        instead + " If you do not use it, list the fields that you do.");
            }
        }
        namedFields().forEach((name, place) -> {
            if (fields.touches(name, field.field())) {
                if (retired) {
                    note(ERROR, place, field.field() + " is retired." + instead);
                } else {
                    ending(place, field.field(), field.sunset(), instead);
                }
            }
        });
    }

    private boolean subscribed(int major) {
        return session.api()
                .contracts()
                .subscriptions(wanted.contract())
                .anyMatch(held ->
                        isOurs(held.team(), held.consumer()) && held.majors().contains(major));
    }

    private boolean isOurs(@Nullable String team, String consumer) {
        return consumer.equals(manifest.consumer())
                && Objects.equals(
                        team,
                        manifest.team() != null
                                ? manifest.team()
                                : session.identity().team());
    }

    private void checkProposal(String id) {
        Proposals.Proposal proposal = session.api().proposals().get(id);

        proposal.consumers().stream()
                .filter(one -> isOurs(one.team(), one.consumer()) && !one.left() && !"READY".equals(one.answer()))
                .forEach(one -> note(
                        WARNING,
                        wanted.place(),
                        "%s is proposed, and breaks what you use. See: forewarn inbox %s"
                                .formatted(proposal.version(), one.notice())));
    }

    private void ending(SourcePosition place, String what, Instant sunset, String instead) {
        boolean close = !sunset.isAfter(session.now().plus(within));
        note(close ? ERROR : WARNING, place, what + " has its sunset on " + session.when(sunset) + "." + instead);
    }

    private Map<String, SourcePosition> namedFields() {
        return requireNonNullElse(wanted.fields(), Map.of());
    }

    private static String instead(Contracts.Contract contract) {
        return contract.majors().stream()
                .filter(major -> major.state().equals("ACTIVE"))
                .max(Comparator.comparingInt(Contracts.Major::major))
                .map(major -> " Use v" + major.major() + ".")
                .orElse("");
    }

    private void note(String severity, SourcePosition place, String message) {
        problems.add(new Problem(severity, manifest.file(), place.line(), place.column(), message));
    }
}
