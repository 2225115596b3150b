package dev.forewarn.cli.team;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.report.DeliveryText;
import dev.forewarn.client.Channels;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that send a message, or tell what became of one. */
final class DeliveryCommands {
    private DeliveryCommands() {}

    private static int tell(Channels.Delivery delivery, ResponsePrinter printer) {
        printer.show(delivery, "The message to " + delivery.destination() + " is " + DeliveryText.state(delivery));
        return ExitStatus.of(delivery.state().equals("DELIVERED"));
    }

    @Command(
            name = "test",
            description = "Send a test message. Exits with 1 unless it arrives.",
            footer = {"", "Example:", "  forewarn channels test CHANNEL"})
    static final class Test extends ServerCommand {
        @Parameters(paramLabel = "CHANNEL", description = "Its id.")
        String id;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            return tell(session.api().channels().test(id), printer);
        }
    }

    @Command(
            name = "resend",
            description = "Send a message again. Exits with 1 unless it arrives.",
            footer = {"", "Example:", "  forewarn channels resend DELIVERY"})
    static final class Resend extends ServerCommand {
        @Parameters(paramLabel = "DELIVERY", description = "Its id, from forewarn channels deliveries.")
        String id;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            return tell(session.api().channels().resend(id), printer);
        }
    }

    @Command(
            name = "deliveries",
            description = "List messages, and whether they arrived.",
            footer = {"", "Example:", "  forewarn channels deliveries --state failed"})
    static final class Listing extends ServerCommand {
        @Option(
                names = "--team",
                paramLabel = "TEAM",
                description = "To this team. With no other filter, by default your own.")
        @Nullable
        String team;

        @Option(names = "--channel", paramLabel = "ID", description = "On this channel.")
        @Nullable
        String channel;

        @Option(names = "--proposal", paramLabel = "ID", description = "About this proposal.")
        @Nullable
        String proposal;

        @Option(
                names = "--state",
                paramLabel = "STATE",
                split = ",",
                description = "pending, delivered, failed or skipped.")
        @Nullable
        List<String> states;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            Channels.Query query = new Channels.Query(
                    team,
                    channel,
                    null,
                    proposal,
                    null,
                    null,
                    states == null
                            ? null
                            : states.stream()
                                    .map(state -> state.toUpperCase(Locale.ROOT))
                                    .toList());
            return printer.list(
                    session.api().channels().deliveries(query).toList(),
                    "There is no such message.",
                    DeliveryText.HEADER,
                    DeliveryText::row);
        }
    }
}
