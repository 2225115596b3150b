package dev.forewarn.cli.timeline;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.DateMoveOptions;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.frame.TimeArguments;
import dev.forewarn.cli.report.UseText;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Deprecations;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "deprecate",
        description = "Announce the end of a major or of a field.",
        subcommands = {DeprecateCommand.Postpone.class, DeprecateCommand.Cancel.class, DeprecateCommand.Reinstate.class
        },
        footer = {
            "",
            "Examples:",
            "  forewarn deprecate orders --major 1 --sunset 2027-06-30",
            "  forewarn deprecate orders --field customer_id --replacement buyer_id"
        })
public final class DeprecateCommand extends ServerCommand {
    @Parameters(arity = "0..1", paramLabel = "CONTRACT", description = "The contract's id.")
    @Nullable
    String contract;

    @Option(
            names = "--major",
            paramLabel = "N",
            description = "The major. For a field, it can be left out where only one is live.")
    @Nullable
    Integer major;

    @Option(names = "--field", paramLabel = "FIELD", description = "End only this field.")
    @Nullable
    String field;

    @Option(names = "--replacement", paramLabel = "FIELD", description = "The field to use in its place.")
    @Nullable
    String replacement;

    @Option(
            names = "--sunset",
            paramLabel = "DATE",
            converter = TimeArguments.Start.class,
            description = "By default the earliest that the terms allow.")
    @Nullable
    Instant sunset;

    @Option(
            names = "--auto-retire",
            negatable = true,
            description = "Retire it by itself from the sunset on, once nobody remains. A field does by default.")
    @Nullable
    Boolean autoRetire;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the consumers.")
    @Nullable
    String reason;

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        if (contract == null) {
            throw CommandFailure.wrongInput("Name a contract. See: forewarn deprecate --help");
        }
        int number = major != null ? major : onlyMajor(session.api().contracts().get(contract));
        return new DeprecationText(session, printer)
                .show(session.api()
                        .deprecations()
                        .announce(new Deprecations.Announcement(
                                contract, number, field, replacement, sunset, autoRetire, reason)));
    }

    /** Infers the major only for a field, so that a whole major is never deprecated by a guess. */
    private int onlyMajor(Contracts.Contract whole) {
        List<Integer> live = whole.majors().stream()
                .filter(one -> !one.state().equals("RETIRED"))
                .map(Contracts.Major::major)
                .toList();
        if (field == null || live.size() != 1) {
            throw CommandFailure.wrongInput("Say with --major which is meant. Live now: "
                    + (live.isEmpty() ? "none" : UseText.majors(live)) + ".");
        }
        return live.get(0);
    }

    @Command(
            name = "postpone",
            description = "Move a sunset later.",
            footer = {"", "Example:", "  forewarn deprecate postpone orders --by 30d"})
    static final class Postpone extends ServerCommand {
        @Mixin
        DeprecationArgument deprecation;

        @Mixin
        DateMoveOptions dateMove;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the consumers.")
        @Nullable
        String reason;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            Deprecations.Deprecation found = deprecation.find(session, "ANNOUNCED");
            return new DeprecationText(session, printer)
                    .show(session.api().deprecations().postpone(found.id(), dateMove.from(found.sunset()), reason));
        }
    }

    @Command(
            name = "cancel",
            description = "Cancel a deprecation.",
            footer = {"", "Example:", "  forewarn deprecate cancel orders --major 1"})
    static final class Cancel extends ServerCommand {
        @Mixin
        DeprecationArgument deprecation;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the consumers.")
        @Nullable
        String reason;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            return new DeprecationText(session, printer)
                    .show(session.api()
                            .deprecations()
                            .cancel(deprecation.find(session, "ANNOUNCED").id(), reason));
        }
    }

    @Command(
            name = "reinstate",
            description = "Undo a retirement.",
            footer = {"", "Example:", "  forewarn deprecate reinstate orders --major 1 --reason \"Payroll broke\""})
    static final class Reinstate extends ServerCommand {
        @Mixin
        DeprecationArgument deprecation;

        @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why.")
        String reason = "";

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            return new DeprecationText(session, printer)
                    .show(session.api()
                            .deprecations()
                            .reinstate(deprecation.find(session, "RETIRED").id(), reason));
        }
    }
}
