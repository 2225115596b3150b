package dev.forewarn.cli.operation;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Operation;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Exits with 1 while any message is parked, so that a script can watch it. */
@Command(
        name = "parked",
        description = "List the messages that a service could not handle, or retry them.",
        footer = {"", "It exits with 1 if any is parked.", "", "Example:", "  forewarn parked --retry"})
public final class ParkedCommand extends ServerCommand {
    @Option(names = "--retry", description = "Try them now, and list those that remain.")
    boolean retry;

    private record Row(String service, Operation.Message message) {}

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        List<Row> rows = new ArrayList<>();
        long count = 0;
        for (String service : Operation.SERVICES) {
            Operation operation = session.api().operation(service);
            Operation.Parked parked = retry ? operation.retryParked() : operation.parked();
            parked.oldest().forEach(message -> rows.add(new Row(service, message)));
            count += parked.count();
        }
        printer.list(
                rows,
                "No message is parked.",
                "SERVICE,MESSAGE,TYPE,CONTRACT,WHY",
                row -> List.of(
                        row.service(),
                        row.message().id(),
                        row.message().type(),
                        requireNonNullElse(row.message().contract(), ""),
                        row.message().why()));
        if (count > rows.size()) {
            printer.remark("These are the oldest %d of %d.".formatted(rows.size(), count));
        }
        return ExitStatus.of(count == 0);
    }
}
