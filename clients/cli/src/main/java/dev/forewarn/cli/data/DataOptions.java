package dev.forewarn.cli.data;

import dev.forewarn.cli.frame.TimeArguments;
import dev.forewarn.cli.table.TextFormatOptions;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how to read a data file. */
final class DataOptions {
    @Mixin
    TextFormatOptions textFormat;

    @Option(names = "--decimal", paramLabel = "MARK", description = "point or comma: what 1,234 and 1.234 mean in CSV.")
    @Nullable
    DecimalMark decimal;

    @Option(
            names = "--null",
            paramLabel = "TEXT",
            description = "A CSV cell that stands for no value, such as NA. May be repeated.")
    Set<String> nulls = new HashSet<>();

    @Option(
            names = "--now",
            paramLabel = "TIME",
            converter = TimeArguments.Start.class,
            description = "What now() means in rules. The present by default.")
    Instant now = Clock.systemUTC().instant();
}
