package dev.forewarn.client;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Lints and comparisons of files, of which the server keeps nothing. */
public final class Comparisons {
    private final Transport transport;

    Comparisons(Transport transport) {
        this.transport = transport;
    }

    /** @param step {@code NONE}, {@code PATCH}, {@code MINOR} or {@code MAJOR} */
    public record Comparison(
            List<Finding> findings, String step, @Nullable String levelFailure, Verdict backward, Verdict forward) {}

    /** @param verdict {@code COMPATIBLE}, {@code INCOMPATIBLE} or {@code UNKNOWN}, which it also is for contracts with no wire schema */
    public record Verdict(
            String verdict,
            @Nullable Witness witness,
            @Nullable String reason) {}

    /**
     * A record that the writer's schema allows, and the reader rejects or misreads.
     *
     * @param base64 its bytes, for Avro and Protobuf
     */
    public record Witness(JsonNode json, @Nullable String base64) {}

    public record Lint(boolean valid, List<Problem> problems, List<Linted> contracts) {}

    public record Linted(
            @Nullable String id,
            @Nullable String version,
            @Nullable String owner,
            String format,
            List<Contracts.Model> models) {}

    public Comparison compare(ContractFiles old, ContractFiles candidate) {
        return compare("CONTRACT", old, candidate, null);
    }

    /**
     * @param format {@code AVRO}, {@code JSON}, {@code PROTOBUF} or {@code CONTRACT}
     * @param policy {@code STRICT} or {@code LENIENT}
     */
    public Comparison compare(String format, ContractFiles old, ContractFiles candidate, @Nullable String policy) {
        return transport.post(
                Route.to("comparisons"),
                Transport.fields("format", format, "old", old, "new", candidate, "policy", policy),
                Comparison.class);
    }

    public Lint lint(ContractFiles files, Contracts.Supplied supplied) {
        return transport.post(Route.to("lints").withAll(supplied), files, Lint.class);
    }
}
