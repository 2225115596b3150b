package dev.forewarn.cli.timeline;

import dev.forewarn.cli.connection.PassageOptions;
import dev.forewarn.cli.connection.ServerCommand;
import dev.forewarn.cli.connection.Session;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.Screen;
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
    Target target;

    @Mixin
    PassageOptions options;

    @Override
    protected int run(Session session, Screen screen) {
        Passage passage = options.passage();
        Deprecations.Deprecation found = target.find(session, "ANNOUNCED");
        Timeline timeline = new Timeline(session, screen);
        try {
            return timeline.show(session.api().deprecations().retire(found.id(), passage));
        } catch (RefusedException e) {
            if (e.blockers().isEmpty() || output.forPrograms()) {
                throw e;
            }
            timeline.print(session.api().deprecations().get(found.id()), "cannot be retired yet.");
            return ExitStatus.NO;
        }
    }
}
