package dev.forewarn.cli.team;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Teams;
import dev.forewarn.events.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands about people who sign in through the identity provider. */
final class SignInCommands {
    private SignInCommands() {}

    @Command(
            name = "groups",
            description = "Show or change (admin) the groups whose members act for a team.",
            footer = {"", "Example:", "  forewarn teams groups billing --add billing-engineers"})
    static final class Groups extends ServerCommand {
        @Parameters(paramLabel = "TEAM", description = "The team.")
        String team;

        @Option(
                names = "--add",
                paramLabel = "GROUP",
                description = "A group, as the identity provider's tokens name it.")
        List<String> added = new ArrayList<>();

        @Option(names = "--remove", paramLabel = "GROUP", description = "A group that is mapped now.")
        List<String> removed = new ArrayList<>();

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            Teams teams = session.api().teams();
            List<String> groups = new ArrayList<>(teams.groups(team));
            for (String group : removed) {
                if (!groups.remove(group)) {
                    throw CommandFailure.wrongInput(
                            "The group '%s' is not mapped to %s. Nothing was changed.".formatted(group, team));
                }
            }
            groups.addAll(added);
            List<String> mapped = added.isEmpty() && removed.isEmpty() ? groups : teams.mapGroups(team, groups);
            return printer.show(
                    Map.of("groups", mapped),
                    () -> printer.table(mapped, "No group is mapped to " + team + ".", "GROUP", List::of));
        }
    }

    @Command(
            name = "sign-out",
            description = "End all sessions of a user: your own, or (admin) anyone's.",
            footer = {"", "Example:", "  forewarn teams sign-out user@example.com"})
    static final class SignOut extends ServerCommand {
        @Parameters(paramLabel = "USER", description = "As the audit trail names them.")
        String user;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            long ended = session.api().teams().endSessions(user);
            return printer.show(
                    Map.of("ended", ended), "Ended %s of %s.".formatted(Wording.count(ended, "session"), user));
        }
    }
}
