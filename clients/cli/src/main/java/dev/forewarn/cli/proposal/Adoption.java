package dev.forewarn.cli.proposal;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.bundle.ContractOptions;
import dev.forewarn.cli.bundle.Folder;
import dev.forewarn.cli.connection.Session;
import dev.forewarn.cli.report.Detail;
import dev.forewarn.cli.report.Report;
import dev.forewarn.cli.report.Result;
import dev.forewarn.cli.report.Subject;
import dev.forewarn.cli.report.Verdict;
import dev.forewarn.client.ContractFiles;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Passage;
import dev.forewarn.client.Proposals;
import dev.forewarn.client.RefusedException;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Limits;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.engine.read.Supplied;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes contracts in for an import. They pass the same gate as any other, so an import breaks nobody without notice. */
public final class Adoption {

    private static final Set<String> NEEDS_NUMBER = Set.of("version-taken", "version-too-low", "needs-new-major");

    private final Session session;
    private final Mode mode;
    private final @Nullable String owner;

    /** How far an import goes. */
    public enum Mode {
        DRY_RUN,
        PUBLISH,
        /** What cannot be published without notice is proposed. */
        PROPOSE
    }

    /**
     * A version that an import has made of something else, and numbers itself.
     *
     * @param major the one that it belongs to; none where it is the version that its files say, or else the next
     * @param rollout of a new major
     */
    public record Version(
            Path file,
            String id,
            ContractFiles files,
            @Nullable Integer major,
            String rollout) {

        public Subject subject() {
            return new Subject(file.toString(), id, null, "");
        }
    }

    /** @param owner of the contracts that name none */
    public Adoption(Session session, Mode mode, @Nullable String owner) {
        this.session = session;
        this.mode = mode;
        this.owner = owner;
    }

    public boolean dryRun() {
        return mode == Mode.DRY_RUN;
    }

    /** Files that are contracts as they stand. Those that cannot be read are reported, and the others taken. */
    public Report files(List<Folder.Found> files) {
        Selection selection = Selection.of(files, new ContractOptions());
        Desk desk = new Desk(session, Proposals.Options.NONE);
        return selection.report(desk.gate(
                selection.candidates().stream().map(one -> one.ownedBy(owner)).toList(),
                candidate -> take(desk, candidate)));
    }

    /** Content that is published changes nothing. Other content gets the number that its changes call for. */
    public Result take(Version version) {
        Optional<Contracts.Contract> registered = registered(version.id());
        String usual = registered.stream()
                .flatMap(contract -> contract.majors().stream())
                .filter(major -> version.major() == null || major.major() == version.major())
                .max(Comparator.comparingInt(Contracts.Major::major))
                .map(Contracts.Major::latest)
                .orElse(requireNonNullElse(version.major(), 1) + ".0.0");
        String number = version.major() != null
                ? usual
                : read(version, null).contracts().stream()
                        .flatMap(model -> Stream.ofNullable(model.version()))
                        .map(Object::toString)
                        .findFirst()
                        .orElse(usual);
        Reading reading = read(version, number);
        if (!reading.valid()) {
            return unreadable(version, reading);
        }
        Desk desk = new Desk(session, new Proposals.Options(version.rollout(), null, null, null, null, null, null));
        Candidate same = new Candidate(
                        version.subject(),
                        version.id(),
                        reading.contracts().get(0),
                        version.files(),
                        Contracts.Supplied.NOTHING,
                        Selection.problems(reading.problems()),
                        false)
                .ownedBy(owner)
                .numbered(number);
        Candidate candidate = registered
                .flatMap(contract -> desk.dryRun(same))
                .filter(check -> check.refusal() != null
                        && NEEDS_NUMBER.contains(check.refusal().code()))
                .filter(check -> version.major() == null || check.nextVersion().startsWith(version.major() + "."))
                .map(check -> same.numbered(check.nextVersion()))
                .orElse(same);
        return desk.warned(candidate, take(desk, candidate));
    }

    /** For a dry run of a version that would follow one which is not published. It can only be read. */
    public Result following(Version version, String predicate) {
        Reading reading = read(version, "1.0.0");
        return reading.valid()
                ? Result.of(version.subject(), Verdict.IMPORTABLE, predicate, Detail.NONE)
                : unreadable(version, reading);
    }

    public Optional<Contracts.Contract> registered(String id) {
        try {
            return Optional.of(session.api().contracts().get(id));
        } catch (RefusedException e) {
            if (!e.code().equals("contract-not-found")) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private Result take(Desk desk, Candidate candidate) {
        Result result = dryRun() ? desk.check(candidate) : desk.publish(candidate, Passage.PLAIN);
        if (result.verdict() != Verdict.NEEDS_NOTICE || result.detail().proposal() != null) {
            return result;
        }
        return mode == Mode.PROPOSE
                ? desk.propose(candidate)
                : result.advising("Import it with --propose to give notice, and again once the gate is open.");
    }

    private static Reading read(Version version, @Nullable String number) {
        return new ContractReader(Limits.DEFAULTS)
                .read(new Bundle(version.files().main(), version.files().files()), new Supplied(null, null, number));
    }

    private static Result unreadable(Version version, Reading reading) {
        return Result.of(
                version.subject(),
                Verdict.INVALID,
                "cannot be read from " + version.file() + ".",
                Detail.of(Selection.problems(reading.problems())));
    }
}
