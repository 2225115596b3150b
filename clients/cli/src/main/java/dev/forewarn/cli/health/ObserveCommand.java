package dev.forewarn.cli.health;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.frame.TimeArguments;
import dev.forewarn.client.Health;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "observe",
        description = "Report that data has arrived, as a job's last step.",
        footer = {
            "",
            "The first report starts the monitoring; from then on, silence is a breach.",
            "",
            "Example:",
            "  forewarn observe orders --records 48210 --newest 2027-01-08T05:58Z"
        })
public final class ObserveCommand extends ServerCommand {

    @Parameters(paramLabel = "CONTRACT", description = "The contract's id.")
    String contract;

    @Option(names = "--major", paramLabel = "N", description = "The major, where several are live.")
    @Nullable
    Integer major;

    @Option(names = "--model", paramLabel = "NAME", description = "One model of a contract that has several.")
    @Nullable
    String model;

    @Option(names = "--records", paramLabel = "N", description = "How many records are new since the last report.")
    @Nullable
    Long records;

    @Option(names = "--rejected", paramLabel = "N", description = "How many of them have a critical violation.")
    @Nullable
    Long rejected;

    @Option(
            names = "--newest",
            paramLabel = "TIME",
            converter = TimeArguments.Start.class,
            description = "The latest event time in the data. By default the records count as new.")
    @Nullable
    Instant newest;

    @Option(
            names = "--run",
            paramLabel = "ID",
            description = "Names the job's run, so that a retry is not counted twice.")
    @Nullable
    String run;

    @Option(names = "--stop", description = "Stop the monitoring until the next report, and resolve its incidents.")
    boolean stop;

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        if (stop == (records != null) || (stop && (rejected != null || newest != null || run != null))) {
            throw CommandFailure.wrongInput("Give either --records N, or --stop with no counts.");
        }
        Health health = session.api().health();
        if (records == null) {
            health.stopMonitoring(contract, major, model);
            return printer.show(Map.of("contract", contract, "stopped", true), "The monitoring has stopped.");
        }
        Health.Observed observed = health.observe(
                new Health.Observation(contract, major, model, run, records, rejected, false, 0, newest, List.of()));
        if (observed.status() == null) {
            return printer.show(observed, "The report does not count: the key is not for production.");
        }
        return printer.show(
                observed,
                "%s %s is %s."
                        .formatted(
                                observed.counted() ? "Reported." : "This run was reported before.",
                                HealthCommand.name(contract, observed.major(), observed.model()),
                                ResponsePrinter.words(observed.status())));
    }
}
