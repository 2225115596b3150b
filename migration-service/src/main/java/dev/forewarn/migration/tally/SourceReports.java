package dev.forewarn.migration.tally;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.decision.Decisions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.springframework.stereotype.Component;

/** When each source last reported, and which contracts it has reported on. It is expected on those from then on. */
@Component
public class SourceReports {
    /** A source that reports all the time is written down this often. */
    private static final Duration PRECISION = Duration.ofSeconds(1);

    private static final long NEVER = SourceStatus.NEVER.toEpochMilli();
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

    private final MongoCollection<Document> sources;
    private final MongoCollection<Document> coverage;
    private final ReadSettings settings;
    private final Decisions decisions;
    private final Cache<String, Instant> written =
            Caffeine.newBuilder().maximumSize(100_000).build();

    SourceReports(MongoDatabase database, ReadSettings settings, Decisions decisions) {
        this.sources = database.getCollection("sources");
        this.coverage = database.getCollection("coverage");
        this.settings = settings;
        this.decisions = decisions;
        Stream.of("contract", "source").forEach(field -> coverage.createIndex(Indexes.ascending(field)));
    }

    /** Notes that a source is alive now, and covers these contracts, whether or not it saw a read of them. */
    public void report(ReadSource source, Collection<ContractId> contracts) {
        Instant now = decisions.now();
        Bson lastReport = Updates.max("lastReport", now.toEpochMilli());
        List<ContractId> due = contracts.stream()
                .filter(contract -> isDue(source.name() + " " + contract, now))
                .toList();
        cover(source, due, lastReport);
        due.forEach(contract -> written.put(source.name() + " " + contract, now));
        if (source.expected() && isDue(source.name(), now)) {
            Long staleAfter =
                    source.staleAfter() == null ? null : source.staleAfter().toMillis();
            sources.updateOne(
                    Filters.eq(source.name()),
                    Updates.combine(lastReport, Updates.set("staleAfter", staleAfter)),
                    UPSERT);
            written.put(source.name(), now);
        }
    }

    /** Expects a source on these contracts until its first report says which it covers. Tells whether it has made none. */
    public boolean presume(ReadSource source, Collection<ContractId> contracts) {
        Bson never = Updates.max("lastReport", NEVER);
        sources.updateOne(Filters.eq(source.name()), never, UPSERT);
        if (!hasNeverReported(source.name())) {
            return false;
        }
        cover(source, contracts, never);
        return true;
    }

    /** All that are expected to report. */
    public List<SourceStatus> expected() {
        Instant now = decisions.now();
        return sources.find().map(stored -> statusOf(stored, now)).into(new ArrayList<>());
    }

    public List<SourceStatus> on(ContractId contract) {
        Map<String, SourceStatus> expected =
                expected().stream().collect(Collectors.toMap(SourceStatus::name, status -> status));
        return coverage
                .find(Filters.eq("contract", contract.value()))
                .sort(Sorts.ascending("_id"))
                .into(new ArrayList<>())
                .stream()
                .filter(stored -> !isPresumed(stored) || hasNeverReported(stored.getString("source")))
                .map(stored -> expected.getOrDefault(
                        stored.getString("source"),
                        new SourceStatus(
                                stored.getString("source"),
                                Instant.ofEpochMilli(stored.getLong("lastReport")),
                                false,
                                false)))
                .toList();
    }

    /** @param presumedToo whether to add those that it was expected on before its first report */
    public List<ContractId> contractsOf(String source, boolean presumedToo) {
        return coverage.find(Filters.eq("source", source)).into(new ArrayList<>()).stream()
                .filter(stored -> presumedToo || !isPresumed(stored))
                .map(stored -> new ContractId(stored.getString("contract")))
                .toList();
    }

    /** Stops expecting a source, until it reports again. */
    public void remove(String source) {
        sources.deleteOne(Filters.eq(source));
        written.invalidate(source);
    }

    private void cover(ReadSource source, Collection<ContractId> contracts, Bson lastReport) {
        if (!contracts.isEmpty()) {
            coverage.bulkWrite(contracts.stream()
                    .map(contract -> new UpdateOneModel<Document>(
                            Filters.eq(source.name() + " " + contract),
                            Updates.combine(
                                    Updates.set("source", source.name()),
                                    Updates.set("contract", contract.value()),
                                    lastReport),
                            UPSERT))
                    .toList());
        }
    }

    private boolean hasNeverReported(String source) {
        Document stored = sources.find(Filters.eq(source)).first();
        return stored != null && isPresumed(stored);
    }

    private static boolean isPresumed(Document stored) {
        return stored.getLong("lastReport") == NEVER;
    }

    private boolean isDue(String key, Instant now) {
        Instant last = written.getIfPresent(key);
        return last == null || !now.isBefore(last.plus(PRECISION));
    }

    private SourceStatus statusOf(Document stored, Instant now) {
        String name = stored.getString("_id");
        Instant lastReport = Instant.ofEpochMilli(stored.getLong("lastReport"));
        Long own = stored.getLong("staleAfter");
        Duration staleAfter = settings.sourceStaleAfter()
                .getOrDefault(name, own == null ? settings.staleAfter() : Duration.ofMillis(own));
        return new SourceStatus(name, lastReport, true, !now.isBefore(lastReport.plus(staleAfter)));
    }
}
