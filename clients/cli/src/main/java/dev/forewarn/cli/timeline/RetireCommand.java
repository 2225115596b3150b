package dev.forewarn.cli.timeline;

import dev.forewarn.cli.connection.GateOptions;
import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Deprecations;
import dev.forewarn.client.Passage;
import dev.forewarn.client.RefusedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "retire",
        description = "Retire a deprecated major or field, if its gate is open.",
        footer = {"", "Example:", "  forewarn retire orders --major 1"})
public final class RetireCommand extends ServerCommand {
    @Mixin
    DeprecationArgument deprecation;

    @Mixin
    GateOptions options;

    @Override
    protected int run(ServerSession session, ResponsePrinter printer) {
        Passage passage = options.passage();
        Deprecations.Deprecation found = deprecation.find(session, "ANNOUNCED");
        DeprecationText text = new DeprecationText(session, printer);
        try {
            return text.show(session.api().deprecations().retire(found.id(), passage));
        } catch (RefusedException e) {
            if (e.blockers().isEmpty() || output.forPrograms()) {
                throw e;
            }
            text.print(session.api().deprecations().get(found.id()), "cannot be retired yet.");
            return ExitStatus.NO;
        }
    }
}
