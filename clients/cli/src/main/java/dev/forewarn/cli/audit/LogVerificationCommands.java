package dev.forewarn.cli.audit;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.frame.TextFile;
import dev.forewarn.client.Audit;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands that show whether the logs were tampered with. */
final class LogVerificationCommands {
    private LogVerificationCommands() {}

    @Command(
            name = "checkpoint",
            description = "Print the ends of the logs as JSON, to be kept somewhere else.",
            footer = {"", "Example:", "  forewarn audit checkpoint > checkpoint.json"})
    static final class Checkpoint extends ServerCommand {
        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            output.verbatim(session.api().audit().checkpoint().toJson() + "\n");
            return ExitStatus.YES;
        }
    }

    @Command(
            name = "verify",
            description = "Check the logs' hash chains. Exits with 1 if one is broken.",
            footer = {"", "Example:", "  forewarn audit verify --checkpoint checkpoint.json"})
    static final class Verify extends ServerCommand {
        @Option(
                names = "--checkpoint",
                paramLabel = "FILE",
                description = "An earlier checkpoint, which also shows a log that was cut off or rewritten.")
        @Nullable
        Path file;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            Audit.Verification verification = session.api().audit().verify(file == null ? null : read(file));
            printer.show(verification, () -> {
                printer.line(verification.valid() ? "The audit trail is intact." : "The audit trail is not intact.");
                printer.block(verification.logs().stream()
                        .map(log -> List.of(
                                log.service(),
                                log.valid() ? "sound up to commit " + log.commit() : "BROKEN: " + log.fault()))
                        .toList());
                if (verification.valid() && file == null) {
                    printer.paragraph(
                            "Only --checkpoint shows a log that was cut off or wholly rewritten. Take one with: forewarn audit checkpoint");
                }
            });
            return ExitStatus.of(verification.valid());
        }

        private static Audit.Checkpoint read(Path file) {
            try {
                return Audit.Checkpoint.parse(TextFile.read(file));
            } catch (IllegalArgumentException e) {
                throw CommandFailure.wrongInput("Cannot use " + file + ". " + e.getMessage() + ".");
            }
        }
    }
}
