package dev.forewarn.cli.team;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.bundle.Folder;
import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.Session;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.Screen;
import dev.forewarn.cli.report.Detail;
import dev.forewarn.cli.report.Report;
import dev.forewarn.cli.report.Result;
import dev.forewarn.cli.report.Steps;
import dev.forewarn.cli.report.Subject;
import dev.forewarn.cli.report.Verdict;
import dev.forewarn.client.Teams;
import dev.forewarn.events.Wording;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Register and update teams from a Backstage catalogue or a YAML list (admin).",
        footer = {
            "",
            "What a file does not say stays as it is, and no team is removed.",
            "",
            "Examples:",
            "  forewarn teams import catalog/ --dry-run",
            "  forewarn teams import teams.yaml"
        })
final class TeamImportCommand extends ServerCommand {

    /** A team must have a contact. */
    private static final String UNKNOWN = "no known address";

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or folders of them.")
    List<Path> paths;

    @Option(names = "--contact", paramLabel = "ADDRESS", description = "For a new team for which the files give none.")
    @Nullable
    String contact;

    @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
    boolean dryRun;

    @Override
    protected int run(Session session, Screen screen) {
        TeamFiles files = new TeamFiles();
        Folder.expand(paths, List.of()).forEach(files::read);
        if (files.teams().isEmpty() && files.faults().isEmpty()) {
            throw CommandFailure.wrongInput(
                    "There is no Backstage Group and no list of teams in " + Wording.list(paths) + ".");
        }
        Teams teams = session.api().teams();
        Map<String, Teams.Team> registered = teams.list().collect(Collectors.toMap(Teams.Team::id, team -> team));
        Steps steps = new Steps();
        files.faults().forEach(steps::add);
        for (ListedTeam listed : files.teams()) {
            Subject subject = new Subject(listed.place().file(), listed.id(), null, "");
            Teams.Team old = registered.get(listed.id());
            steps.take(
                    subject,
                    () -> old == null ? register(teams, subject, listed, files) : update(teams, subject, listed, old));
        }
        return new Report(steps.results(), List.of()).print(output);
    }

    private Result register(Teams teams, Subject subject, ListedTeam listed, TeamFiles files) {
        Optional<String> found = Optional.ofNullable(listed.contact())
                .or(() -> Optional.ofNullable(contact))
                .or(() -> files.borrowedContact(listed));
        Teams.Team team = new Teams.Team(
                listed.id(), listed.name(), found.orElse(UNKNOWN), Boolean.TRUE.equals(listed.external()));
        if (!dryRun) {
            teams.register(team);
        }
        Result result = changed(subject, "registered", team);
        if (listed.contact() != null || contact != null) {
            return result;
        }
        return result.warning(
                found.isPresent()
                        ? "It has no address of its own, so this is a member's or a parent group's."
                        : "It has no address, and gets no mail until it has one or a channel.");
    }

    private Result update(Teams teams, Subject subject, ListedTeam listed, Teams.Team old) {
        String kept = old.contact().equals(UNKNOWN) ? requireNonNullElse(contact, UNKNOWN) : old.contact();
        Teams.Team team = new Teams.Team(
                old.id(),
                listed.name() == null ? old.name() : listed.name(),
                requireNonNullElse(listed.contact(), kept),
                requireNonNullElse(listed.external(), old.external()));
        if (team.equals(old)) {
            return Result.of(subject, Verdict.UNCHANGED, "is unchanged.", Detail.NONE);
        }
        if (!dryRun) {
            teams.update(team);
        }
        return changed(subject, "updated", team);
    }

    private Result changed(Subject subject, String how, Teams.Team team) {
        return Result.of(
                subject,
                dryRun ? Verdict.IMPORTABLE : Verdict.IMPORTED,
                "%s %s: an %s team, reached at %s."
                        .formatted(dryRun ? "would be" : "is", how, TeamsCommand.kind(team), team.contact()),
                Detail.NONE);
    }
}
