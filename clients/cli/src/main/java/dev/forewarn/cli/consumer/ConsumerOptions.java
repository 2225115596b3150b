package dev.forewarn.cli.consumer;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a consumer and its team. */
final class ConsumerOptions {
    @Option(
            names = "--consumer",
            paramLabel = "NAME",
            description = "Your application, job or dashboard. By default the one that the key speaks for.")
    @Nullable
    String consumer;

    @Option(names = "--team", paramLabel = "TEAM", description = "Its team. By default that of the key.")
    @Nullable
    String team;
}
