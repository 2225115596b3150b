package dev.forewarn.cli.health;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Health;
import dev.forewarn.events.Wording;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "health",
        description = "Show how a contract's data keeps its promises.",
        footer = {
            "",
            "With a contract, the exit status is 1 if it is failing or not monitored,",
            "so a job can check its input first.",
            "",
            "Example:",
            "  forewarn health orders"
        })
public final class HealthCommand extends ServerCommand {

    private static final int MOST_RULES = 10;

    @Parameters(
            arity = "0..1",
            paramLabel = "CONTRACT",
            description = "The contract's id. By default all that are monitored.")
    @Nullable
    String contract;

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        Health health = session.api().health();
        if (contract == null) {
            return printer.list(
                    health.list().toList(),
                    "No contract is monitored. Start with forewarn guard, or forewarn observe.",
                    "CONTRACT,STATUS,INCIDENTS,LAST OBSERVED",
                    entry -> List.of(
                            entry.contract(),
                            ResponsePrinter.words(entry.status()),
                            String.valueOf(entry.incidents().size()),
                            session.when(entry.lastObservedAt())));
        }
        Health.Report report = health.of(contract);
        printer.show(report, () -> print(report, session, printer));
        return ExitStatus.of(List.of("HEALTHY", "DEGRADED").contains(report.status()));
    }

    static String name(String contract, int major, @Nullable String model) {
        return (model == null ? "" : model + " of ") + contract + " v" + major;
    }

    private static void print(Health.Report report, ServerSession session, ResponsePrinter printer) {
        printer.line("%s is %s.".formatted(report.contract(), ResponsePrinter.words(report.status())));
        for (Health.Feed feed : report.feeds()) {
            if (report.feeds().size() > 1) {
                printer.paragraph(name(report.contract(), feed.major(), feed.model()) + ": "
                        + ResponsePrinter.words(feed.status()));
            }
            printer.block(levels(feed, session));
            printer.block(feed.violations().stream()
                    .limit(MOST_RULES)
                    .map(one -> List.of(one.severity(), Wording.number(one.count()), one.rule()))
                    .toList());
        }
        printer.block(session.api()
                .health()
                .incidents(new Health.Query(report.contract(), null, "OPEN"))
                .map(incident -> List.of(incident.id(), incident.title()))
                .toList());
        if (report.status().equals("NOT_MONITORED")) {
            printer.paragraph("Its owner starts the monitoring with forewarn guard, or forewarn observe.");
        }
    }

    private static List<List<String>> levels(Health.Feed feed, ServerSession session) {
        List<List<String>> rows = new ArrayList<>();
        Instant newest = feed.freshness().newest();
        rows.add(List.of(
                "Freshness",
                feed.freshness().promises().isEmpty()
                        ? "no promise"
                        : String.join(", ", feed.freshness().promises()),
                (Boolean.FALSE.equals(feed.freshness().fresh()) ? "STALE: " : "")
                        + (newest == null ? "no data seen" : "newest data " + session.when(newest))));
        for (Health.Volume volume : feed.volumes()) {
            rows.add(List.of(
                    "Volume",
                    volume.promise(),
                    volume.until() == null
                            ? ""
                            : (volume.met() ? "" : "MISSED: ") + Wording.number(volume.records()) + " in this period"));
        }
        Health.Availability availability = feed.availability();
        if (availability.target() != null || availability.percent() != null) {
            rows.add(List.of(
                    "Availability",
                    availability.target() == null ? "no promise" : percent(availability.target()),
                    availability.percent() == null
                            ? ""
                            : "%s%s, stale for %s of %s"
                                    .formatted(
                                            availability.met() ? "" : "MISSED: ",
                                            percent(availability.percent()),
                                            Wording.lasting(availability.stale()),
                                            Wording.lasting(availability.monitored()))));
        }
        feed.unreadable()
                .forEach(level -> rows.add(List.of(level.name(), level.value(), "not understood, and so not watched")));
        return rows;
    }

    private static String percent(BigDecimal percent) {
        return percent.stripTrailingZeros().toPlainString() + "%";
    }
}
