package dev.forewarn.cli.audit;

import dev.forewarn.cli.frame.TimeArguments;
import dev.forewarn.client.Audit;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that filter the audit trail. */
final class AuditFilter {
    @Option(names = "--contract", paramLabel = "ID", description = "About this contract.")
    @Nullable
    String contract;

    @Option(names = "--proposal", paramLabel = "ID", description = "About this proposal.")
    @Nullable
    String proposal;

    @Option(names = "--deprecation", paramLabel = "ID", description = "About this deprecation.")
    @Nullable
    String deprecation;

    @Option(names = "--team", paramLabel = "TEAM", description = "By or about this team.")
    @Nullable
    String team;

    @Option(names = "--actor", paramLabel = "ID", description = "By this key; or by admin, or by forewarn itself.")
    @Nullable
    String actor;

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            split = ",",
            description = "Of these types, such as VersionPublished.")
    @Nullable
    List<String> types;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            converter = TimeArguments.Start.class,
            description = "From this time on.")
    @Nullable
    Instant from;

    @Option(
            names = "--to",
            paramLabel = "TIME",
            converter = TimeArguments.End.class,
            description = "Up to this time, or to the end of this day.")
    @Nullable
    Instant to;

    Audit.Query query() {
        return new Audit.Query(contract, proposal, deprecation, team, actor, types, from, to);
    }
}
