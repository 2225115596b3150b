package dev.forewarn.cli.connection;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.frame.TimeArguments;
import dev.forewarn.client.RefusedException;
import dev.forewarn.events.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "clock",
        description = "Show a demo's clock, or move it ahead.",
        footer = {"", "Example:", "  forewarn clock --advance 14d"})
public final class ClockCommand extends ServerCommand {
    private static final int NOT_FOUND = 404;

    @Option(
            names = "--advance",
            paramLabel = "PERIOD",
            converter = TimeArguments.Length.class,
            description = "How far to move it. Needs the admin key.")
    @Nullable
    Duration advance;

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        try {
            Instant now =
                    advance == null ? session.api().demoClock() : session.api().advanceDemoClock(advance);
            return printer.show(Map.of("now", now), "It is " + Wording.of(now) + " in the demo.");
        } catch (RefusedException e) {
            throw e.status() == NOT_FOUND
                    ? CommandFailure.wrongInput(
                            "This server keeps real time. Only that of ./forewarn demo can be moved.")
                    : e;
        }
    }
}
