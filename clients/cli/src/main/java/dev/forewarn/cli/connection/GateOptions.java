package dev.forewarn.cli.connection;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.client.Passage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that passes a gate: a reason, an override, or waiting until it opens. */
public final class GateOptions {
    @Option(
            names = "--reason",
            paramLabel = "TEXT",
            description = "Why you go ahead over an objection, a latecomer or a consumer that remains.")
    @Nullable
    String reason;

    @Option(names = "--override", description = "Pass any gate in an emergency. Needs an admin key and --reason.")
    boolean override;

    @Option(names = "--when-ready", description = "If the gate is shut, have it happen by itself once it opens.")
    boolean whenReady;

    public Passage passage() {
        if (whenReady && (reason != null || override)) {
            throw CommandFailure.wrongInput(
                    "What takes a reason never happens by itself. Give --when-ready or --reason, not both.");
        }
        if (override && reason == null) {
            throw CommandFailure.wrongInput("An override needs a --reason, which everyone affected will see.");
        }
        return new Passage(reason, override, whenReady);
    }
}
