package dev.forewarn.cli.operation;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.Operation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "views",
        description = "List the services' views, or build some again from the logs.",
        subcommands = ViewsCommand.Rebuild.class,
        footer = {"", "Examples:", "  forewarn views", "  forewarn views rebuild notification/audit-trail"})
public final class ViewsCommand extends ServerCommand {
    private record Row(
            String service, String name, @Nullable Long progress, long events) {
        String path() {
            return service + "/" + name;
        }

        String state() {
            return progress == null ? "following" : "rebuilding: %d of %d events".formatted(progress, events);
        }
    }

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        return printer.list(
                rows(session.api(), Operation.SERVICES),
                "There is no view.",
                "VIEW,STATE",
                row -> List.of(row.path(), row.state()));
    }

    private static List<Row> rows(Forewarn api, Collection<String> services) {
        return services.stream()
                .flatMap(service -> api.operation(service).views().stream()
                        .map(view -> new Row(service, view.name(), view.progress(), view.events())))
                .toList();
    }

    @Command(
            name = "rebuild",
            description = "Empty views and fill them again. Their service's lists answer 503 meanwhile.",
            footer = {"", "Example:", "  forewarn views rebuild registry/catalogue migration"})
    static final class Rebuild extends ServerCommand {
        private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

        @Parameters(
                arity = "1..*",
                paramLabel = "VIEW",
                description = "As 'forewarn views' names it, or a service for all of its views.")
        List<String> named = new ArrayList<>();

        @Option(names = "--no-wait", description = "Return at once. The rebuild goes on in the server either way.")
        boolean noWait;

        @Override
        protected int run(ServerSession session, ResponsePrinter printer) {
            List<String> services = Operation.SERVICES.stream()
                    .filter(service ->
                            named.stream().anyMatch(name -> name.equals(service) || name.startsWith(service + "/")))
                    .toList();
            List<Row> known = rows(session.api(), services);
            List<Row> wanted = named.stream()
                    .flatMap(name -> matching(known, name))
                    .distinct()
                    .toList();
            wanted.forEach(row -> session.api().operation(row.service()).rebuild(row.name()));
            List<String> paths = wanted.stream().map(Row::path).toList();
            if (noWait) {
                return printer.show(
                        Map.of("rebuilding", paths),
                        "Rebuilding " + String.join(", ", paths) + ". Follow it with: forewarn views");
            }
            while (rows(session.api(), services).stream()
                    .anyMatch(row -> row.progress() != null && paths.contains(row.path()))) {
                LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
            }
            return printer.show(Map.of("rebuilt", paths), "Rebuilt " + String.join(", ", paths) + ".");
        }

        private static Stream<Row> matching(List<Row> known, String name) {
            List<Row> found = known.stream()
                    .filter(row -> row.path().equals(name) || row.service().equals(name))
                    .toList();
            if (found.isEmpty()) {
                throw CommandFailure.wrongInput(
                        "There is no view or service '%s', and nothing was rebuilt. List them with: forewarn views"
                                .formatted(name));
            }
            return found.stream();
        }
    }
}
