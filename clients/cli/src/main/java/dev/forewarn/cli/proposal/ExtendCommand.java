package dev.forewarn.cli.proposal;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.DateMoveOptions;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.report.CommandReport;
import dev.forewarn.client.Proposals;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "extend",
        description = "Give a proposal's consumers more time.",
        footer = {"", "Example:", "  forewarn extend p-7f3a9c01d2e4 --by 7d --team billing"})
public final class ExtendCommand extends ServerCommand {
    @Parameters(paramLabel = "PROPOSAL", description = "The proposal's id.")
    String proposal;

    @Mixin
    DateMoveOptions newDeadline;

    @Option(names = "--team", paramLabel = "TEAM", description = "Only for this team's consumers.")
    @Nullable
    String team;

    @Option(names = "--consumer", paramLabel = "NAME", description = "Only for this consumer.")
    @Nullable
    String consumer;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the audit trail.")
    @Nullable
    String reason;

    @Override
    protected int run(ServerSession session, ResponsePrinter screen) {
        Proposals.Proposal extended =
                session.api().proposals().extend(proposal, newDeadline.extension(team, consumer, reason));
        return CommandReport.of(new ResultFormatter(session).extended(extended)).print(output);
    }
}
