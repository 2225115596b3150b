package dev.forewarn.cli.team;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.TextFile;
import dev.forewarn.client.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code channels add} and {@code channels update} share. */
final class ChannelOptions {
    @Option(names = "--to", paramLabel = "TARGET", description = "A mail address, or a webhook's URL.")
    @Nullable
    String to;

    @Option(
            names = "--to-file",
            paramLabel = "FILE",
            description =
                    "A file with a target that is secret, such as Slack's URL or PagerDuty's integration key; - for standard input.")
    @Nullable
    Path toFile;

    @Option(names = "--name", paramLabel = "TEXT", description = "What to call it.")
    @Nullable
    String name;

    @Option(
            names = "--kinds",
            paramLabel = "KIND",
            split = ",",
            description = "Of proposal, deprecation, alert and info, those that it takes. By default all.")
    @Nullable
    List<String> kinds;

    @Option(
            names = "--min-severity",
            paramLabel = "LEVEL",
            description = "info, warning or critical. By default critical for PagerDuty, and else info.")
    Channels.@Nullable Severity minSeverity;

    @Nullable
    String target() {
        if (to != null && toFile != null) {
            throw CommandFailure.wrongInput("Give --to or --to-file, not both.");
        }
        return toFile == null ? to : TextFile.read(toFile).strip();
    }

    @Nullable
    List<String> kinds() {
        return kinds == null
                ? null
                : kinds.stream().map(kind -> kind.toUpperCase(Locale.ROOT)).toList();
    }
}
