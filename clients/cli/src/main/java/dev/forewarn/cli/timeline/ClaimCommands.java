package dev.forewarn.cli.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Reads;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that claim readers for a team, or have them ignored. */
final class ClaimCommands {
    private static final String PATTERN = "A reader's name, in which * stands for any text.";

    private ClaimCommands() {}

    @Command(
            name = "claim",
            description = "Say that readers are your team's, so that their notices reach you.",
            footer = {"", "Example:", "  forewarn readers claim 'svc_billing_*' --consumer invoices"})
    static final class Claim extends ServerCommand {
        @Parameters(paramLabel = "PATTERN", description = PATTERN)
        String pattern;

        @Option(names = "--consumer", paramLabel = "NAME", description = "The one consumer that they all count as.")
        @Nullable
        String consumer;

        @Option(names = "--team", paramLabel = "TEAM", description = "Whose they are. By default the key's team's.")
        @Nullable
        String team;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            Reads.Claim claim = session.api().reads().claim(pattern, session.team(team), consumer);
            return printer.show(
                    claim,
                    "Readers named %s now belong to %s (%s).".formatted(claim.pattern(), claim.team(), claim.id()));
        }
    }

    @Command(
            name = "ignore",
            description = "Never count these readers, such as a backup or a scanner (admin).",
            footer = {
                "",
                "Example:",
                "  forewarn readers ignore 'backup_*' --reason \"Copies bytes, and reads no field\""
            })
    static final class Ignore extends ServerCommand {
        @Parameters(paramLabel = "PATTERN", description = PATTERN)
        String pattern;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Why no change can hurt them.")
        @Nullable
        String reason;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            Reads.Claim claim = session.api().reads().ignore(pattern, reason);
            return printer.show(claim, "Readers named %s are now ignored (%s).".formatted(claim.pattern(), claim.id()));
        }
    }

    @Command(
            name = "claims",
            description = "List which names are claimed or ignored.",
            footer = {"", "Example:", "  forewarn readers claims --team billing"})
    static final class Listing extends ServerCommand {
        @Option(names = "--team", paramLabel = "TEAM", description = "Only this team's.")
        @Nullable
        String team;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            return printer.list(
                    session.api().reads().claims(team).toList(),
                    "No name is claimed or ignored.",
                    "CLAIM,PATTERN,TEAM,CONSUMER,REASON",
                    one -> List.of(
                            one.id(),
                            one.pattern(),
                            requireNonNullElse(one.team(), "(ignored)"),
                            requireNonNullElse(one.consumer(), ""),
                            requireNonNullElse(one.reason(), "")));
        }
    }

    @Command(
            name = "conflicts",
            description = "List the readers that several teams claim.",
            footer = {
                "",
                "Each of those teams gets the notices, until an admin claims the exact name for one.",
                "",
                "Example:",
                "  forewarn readers conflicts"
            })
    static final class Conflicts extends ServerCommand {
        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            return printer.list(
                    session.api().reads().conflicts().toList(),
                    "No reader is claimed by several teams.",
                    "READER,CLAIMS",
                    one -> List.of(
                            one.reader(),
                            one.claims().stream()
                                    .map(claim -> "%s by %s (%s)".formatted(claim.pattern(), claim.team(), claim.id()))
                                    .collect(Collectors.joining(", "))));
        }
    }

    @Command(
            name = "unclaim",
            description = "Drop a claim, or stop ignoring a pattern.",
            footer = {"", "Example:", "  forewarn readers unclaim CLAIM"})
    static final class Unclaim extends ServerCommand {
        @Parameters(paramLabel = "CLAIM", description = "Its id, from forewarn readers claims.")
        String id;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            session.api().reads().dropClaim(id);
            return printer.show(Map.of("dropped", id), "Dropped " + id + ".");
        }
    }
}
