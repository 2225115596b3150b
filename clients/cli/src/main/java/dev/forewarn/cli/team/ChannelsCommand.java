package dev.forewarn.cli.team;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Channels;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "channels",
        description = "Choose where your team's notices are sent.",
        subcommands = {
            ChannelsCommand.Add.class,
            ChannelsCommand.Update.class,
            ChannelsCommand.Remove.class,
            DeliveryCommands.Test.class,
            DeliveryCommands.Listing.class,
            DeliveryCommands.Resend.class,
            ChannelsCommand.Settings.class
        },
        footer = {"", "Examples:", "  forewarn channels", "  forewarn channels add slack --to-file slack-url.txt"})
public final class ChannelsCommand extends ServerCommand {
    private static final String OWN_TEAM = "By default the key's own.";

    @Option(names = "--team", paramLabel = "TEAM", description = OWN_TEAM)
    @Nullable
    String team;

    /** @param secret a webhook's new signing secret */
    private record Saved(Channels.Channel channel, @Nullable String secret) {
        int show(ResponsePrinter printer) {
            return printer.show(this, () -> {
                printer.line("%s is %s, and sends to %s. Try it with: forewarn channels test %1$s"
                        .formatted(channel.id(), channel.enabled() ? "on" : "off", channel.destination()));
                if (secret != null) {
                    printer.line("Give its receiver this signing secret, which is not shown again: " + secret);
                }
            });
        }
    }

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        return printer.list(
                session.api().channels().list(team).toList(),
                "With no channel, a team is mailed at its contact. Add one with: forewarn channels add",
                "CHANNEL,TEAM,TYPE,NAME,TO,TAKES,STATE",
                one -> List.of(
                        one.id(),
                        one.team(),
                        ResponsePrinter.words(one.type()),
                        one.name(),
                        one.destination(),
                        ResponsePrinter.words((one.kinds().isEmpty() ? "all" : String.join(", ", one.kinds()))
                                + " from " + one.minSeverity()),
                        one.enabled()
                                ? "on"
                                : "off" + (one.disabledBecause() == null ? "" : ": " + one.disabledBecause())));
    }

    @Command(
            name = "add",
            description = "Add a channel.",
            footer = {"", "Example:", "  forewarn channels add mail --to oncall@example.com --min-severity warning"})
    static final class Add extends ServerCommand {
        @Parameters(paramLabel = "TYPE", description = "mail, slack, pagerduty or webhook.")
        Channels.Type type;

        @Option(names = "--team", paramLabel = "TEAM", description = OWN_TEAM)
        @Nullable
        String team;

        @Mixin
        ChannelOptions options;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            String target = options.target();
            if (target == null) {
                throw CommandFailure.wrongInput("Say where it sends, with --to or --to-file.");
            }
            String secret = type == Channels.Type.WEBHOOK ? Channels.newSecret() : null;
            Channels.NewChannel wanted = new Channels.NewChannel(
                    session.team(team), type, options.name, target, secret, options.kinds(), options.minSeverity);
            return new Saved(session.api().channels().add(wanted), secret).show(printer);
        }
    }

    @Command(
            name = "update",
            description = "Change a channel. What is left out stays.",
            footer = {"", "Example:", "  forewarn channels update CHANNEL --no-enabled"})
    static final class Update extends ServerCommand {
        @Parameters(paramLabel = "CHANNEL", description = "Its id.")
        String id;

        @Option(names = "--enabled", negatable = true, description = "Switch it on or off.")
        @Nullable
        Boolean enabled;

        @Option(names = "--new-secret", description = "Give a webhook a new signing secret.")
        boolean newSecret;

        @Mixin
        ChannelOptions options;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            String secret = newSecret ? Channels.newSecret() : null;
            Channels.Change change = new Channels.Change(
                    options.name, options.target(), secret, options.kinds(), options.minSeverity, enabled);
            return new Saved(session.api().channels().change(id, change), secret).show(printer);
        }
    }

    @Command(
            name = "remove",
            description = "Remove a channel.",
            footer = {"", "Example:", "  forewarn channels remove CHANNEL"})
    static final class Remove extends ServerCommand {
        @Parameters(paramLabel = "CHANNEL", description = "Its id.")
        String id;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            session.api().channels().remove(id);
            return printer.show(Map.of("removed", id), "Removed " + id + ".");
        }
    }

    @Command(
            name = "settings",
            description = "Show or change what a team watches, and its runbook.",
            footer = {"", "Example:", "  forewarn channels settings --watch-proposals"})
    static final class Settings extends ServerCommand {
        @Option(names = "--team", paramLabel = "TEAM", description = OWN_TEAM)
        @Nullable
        String team;

        @Option(
                names = "--watch-proposals",
                negatable = true,
                description = "Be told of every proposal, without a say.")
        @Nullable
        Boolean watch;

        @Option(
                names = "--runbook",
                paramLabel = "URL",
                description = "A link for messages about the team's contracts; empty for none.")
        @Nullable
        String runbook;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            String whose = session.team(team);
            Channels.Settings settings = session.api().channels().settings(whose);
            if (watch != null || runbook != null) {
                String link = runbook == null ? settings.runbook() : runbook.isBlank() ? null : runbook;
                settings = session.api()
                        .channels()
                        .setSettings(
                                whose,
                                new Channels.Settings(requireNonNullElse(watch, settings.watchProposals()), link));
            }
            return printer.show(
                    settings,
                    "%s is told of %s. Its runbook: %s"
                            .formatted(
                                    whose,
                                    settings.watchProposals() ? "every proposal" : "the proposals that concern it",
                                    requireNonNullElse(settings.runbook(), "none")));
        }
    }
}
