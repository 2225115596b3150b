package dev.forewarn.cli.consumer;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.frame.TimeArguments;
import dev.forewarn.cli.report.AnswerText;
import dev.forewarn.client.Notices;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ack",
        description = "Answer a notice: seen, ready, or an objection.",
        footer = {
            "",
            "Examples:",
            "  forewarn ack n-5c1e9a40b7d2f368 --migrate-by 2027-02-01",
            "  forewarn ack n-5c1e9a40b7d2f368 --ready"
        })
public final class AckCommand extends ServerCommand {
    @Parameters(paramLabel = "NOTICE", description = "The notice's id, from forewarn inbox.")
    String id;

    @Option(names = "--ready", description = "The change can no longer hurt you. This cannot be taken back.")
    boolean ready;

    @Option(
            names = "--leaving",
            description =
                    "With --ready, to a deprecation: you do not move to the successor, so your subscription is not carried over.")
    boolean leaving;

    @Option(
            names = "--object",
            paramLabel = "REASON",
            description = "Object. The owner is alerted, and needs a written reason to go ahead.")
    @Nullable
    String objection;

    @Option(names = "--comment", paramLabel = "TEXT", description = "A word for the owner.")
    @Nullable
    String comment;

    @Option(
            names = "--migrate-by",
            paramLabel = "DATE",
            converter = TimeArguments.End.class,
            description = "When you will have moved.")
    @Nullable
    Instant migrateBy;

    @Override
    protected int run(ServerSession session, ResponsePrinter screen) {
        if (objection != null && (ready || comment != null)) {
            throw CommandFailure.wrongInput("--object has its own text, and does not go with --ready or --comment.");
        }
        if (leaving && !ready) {
            throw CommandFailure.wrongInput("--leaving goes with --ready.");
        }
        Notices.Notice notice = send(session.api().notices());
        return screen.show(notice, () -> {
            screen.line("The owner of %s has the answer of %s: %s."
                    .formatted(
                            notice.contract(),
                            ResponsePrinter.consumer(notice.team(), String.valueOf(notice.consumer())),
                            AnswerText.of(notice.answer(), notice.comment(), notice.migrateBy())));
            if (!"READY".equals(notice.answer())) {
                screen.line("Once it can no longer hurt you: forewarn ack " + notice.id() + " --ready");
            } else if (notice.deprecation() != null && !leaving) {
                screen.line("What it uses is carried over to the successor. See it with: forewarn readers "
                        + notice.contract());
            }
        });
    }

    private Notices.Notice send(Notices notices) {
        if (objection != null) {
            return notices.answer(id, Notices.Answer.OBJECTED, objection, migrateBy);
        }
        return leaving
                ? notices.leave(id, comment)
                : notices.answer(id, ready ? Notices.Answer.READY : Notices.Answer.ACKNOWLEDGED, comment, migrateBy);
    }
}
