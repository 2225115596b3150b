package dev.forewarn.cli.frame;

import dev.forewarn.client.Proposals;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options {@code --until} and {@code --by}, which move a deadline or a sunset later. */
public final class DateMoveOptions {
    @Option(
            names = "--until",
            paramLabel = "DATE",
            converter = TimeArguments.Start.class,
            description = "The new date.")
    @Nullable
    Instant until;

    @Option(
            names = "--by",
            paramLabel = "PERIOD",
            converter = TimeArguments.Length.class,
            description = "How much later, such as 7d.")
    @Nullable
    Duration by;

    public Proposals.Extension extension(@Nullable String team, @Nullable String consumer, @Nullable String reason) {
        requireOne();
        return new Proposals.Extension(until, by, team, consumer, reason);
    }

    public Instant from(Instant date) {
        requireOne();
        return until != null ? until : date.plus(by);
    }

    private void requireOne() {
        if ((until == null) == (by == null)) {
            throw CommandFailure.wrongInput("Give either --until DATE or --by PERIOD.");
        }
    }
}
