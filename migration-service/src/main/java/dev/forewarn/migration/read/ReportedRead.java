package dev.forewarn.migration.read;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

/**
 * Says that a consumer read something: a contract's major, or whatever is served at a location.
 *
 * @param location such as {@code topic:orders.v1} or {@code table:db.schema.orders}
 * @param team without it, the claims say whose the consumer is
 * @param fields those that it used, or {@code *} for all; left out where they are unknown
 * @param at now, if left out
 * @param count how many reads this stands for; one, if left out
 * @param fault why what was sent could not be read; such a read says nothing else
 */
@JsonDeserialize(using = ReadParser.class)
public record ReportedRead(
        @Nullable String contract,
        @Nullable Integer major,
        @Nullable String location,
        @Nullable String consumer,
        @Nullable String team,
        @Nullable List<@Nullable String> fields,
        @Nullable Instant at,
        @Nullable Long count,
        @JsonIgnore @Nullable String fault) {

    public ReportedRead(
            @Nullable String contract,
            @Nullable Integer major,
            @Nullable String location,
            @Nullable String consumer,
            @Nullable String team,
            @Nullable List<@Nullable String> fields,
            @Nullable Instant at,
            @Nullable Long count) {
        this(contract, major, location, consumer, team, fields, at, count, null);
    }

    static ReportedRead faulty(String fault) {
        return new ReportedRead(null, null, null, null, null, null, null, null, fault);
    }
}
