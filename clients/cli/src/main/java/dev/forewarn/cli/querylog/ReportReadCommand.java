package dev.forewarn.cli.querylog;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.frame.TimeArguments;
import dev.forewarn.client.Reads;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Report that a job has read a contract's data.",
        footer = {
            "",
            "Run it as a job's last step. The job then gets notice, declared or not.",
            "",
            "Example:",
            "  forewarn reads report orders --major 1 --consumer month-end-close"
        })
final class ReportReadCommand extends ServerCommand {
    @Parameters(paramLabel = "CONTRACT", description = "The contract's id.")
    String contract;

    @Option(names = "--major", required = true, paramLabel = "N", description = "The major that was read.")
    int major;

    @Option(
            names = "--consumer",
            paramLabel = "NAME",
            description = "The job. By default the one that the key speaks for.")
    @Nullable
    String consumer;

    @Option(names = "--team", paramLabel = "TEAM", description = "Its team, if you report with a reporter's key.")
    @Nullable
    String team;

    @Option(
            names = "--fields",
            paramLabel = "FIELD",
            split = ",",
            description = "The fields that it used. By default they are unknown, which counts as all.")
    @Nullable
    List<String> fields;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            converter = TimeArguments.Start.class,
            description = "When. By default now.")
    @Nullable
    Instant at;

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        String reader = session.consumer(consumer);
        Reads.Report report = session.api()
                .reads()
                .report(List.of(new Reads.Read(contract, major, null, reader, team, fields, at, null)));
        if (!report.rejected().isEmpty()) {
            throw CommandFailure.wrongInput(
                    ResponsePrinter.oneLine(report.rejected().get(0).detail()));
        }
        return printer.show(
                report,
                report.accepted() > 0
                        ? "Reported that %s read %s v%d.".formatted(reader, contract, major)
                        : "The read does not count: the key is not for production, or the reader is ignored.");
    }
}
