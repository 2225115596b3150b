package dev.forewarn.cli.table;

import java.nio.charset.Charset;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give a data file's date order, time zone and encoding, where the file does not show them. */
public final class TextFormatOptions {
    @Option(names = "--date-order", paramLabel = "ORDER", description = "dmy, mdy or ymd: what 01/02/2027 means.")
    @Nullable
    DateOrder dateOrder;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The zone of times that name none, as in Europe/Berlin. UTC by default.")
    @Nullable
    ZoneId zone;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "For a file that is not UTF-8 or UTF-16, such as windows-1252.")
    @Nullable
    Charset encoding;

    public @Nullable DateOrder dateOrder() {
        return dateOrder;
    }

    public @Nullable ZoneId zone() {
        return zone;
    }

    public @Nullable Charset encoding() {
        return encoding;
    }
}
