package dev.forewarn.cli.health;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Health;
import dev.forewarn.events.Wording;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "incidents",
        description = "List the incidents in contracts' data, the latest first.",
        footer = {"", "Example:", "  forewarn incidents orders --all"})
public final class IncidentsCommand extends ServerCommand {

    @Parameters(arity = "0..1", paramLabel = "CONTRACT", description = "The contract's id. By default all.")
    @Nullable
    String contract;

    @Option(names = "--team", paramLabel = "TEAM", description = "Only those that this team owns, or is affected by.")
    @Nullable
    String team;

    @Option(names = "--all", description = "Also those that are resolved.")
    boolean all;

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        return printer.list(
                session.api()
                        .health()
                        .incidents(new Health.Query(contract, team, all ? null : "OPEN"))
                        .toList(),
                all ? "There has been no incident." : "No incident is open.",
                "ID,KIND,STARTED,LASTED,WHAT",
                incident -> List.of(
                        incident.id(),
                        ResponsePrinter.words(incident.kind()),
                        Wording.of(incident.startedAt()),
                        incident.duration() == null ? "still open" : Wording.lasting(incident.duration()),
                        incident.title()));
    }
}
