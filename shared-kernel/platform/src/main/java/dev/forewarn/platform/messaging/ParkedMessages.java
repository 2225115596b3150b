package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.view.CollectionWatch;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Stores each message whose handler failed, and the later ones about the same contract, until a retry succeeds. */
final class ParkedMessages {
    private static final Bson RETRIES = Filters.eq("parked");

    private final MongoCollection<Document> parked;

    private final MongoCollection<Document> retries;
    private final Supplier<Set<String>> queues;
    private final Supplier<Document> retryCounts;

    /** Counts the retries that operators have asked for, and those that the inbox has done. */
    record Retries(long asked, long done) {
        boolean open() {
            return asked > done;
        }
    }

    ParkedMessages(MongoDatabase database, CollectionWatch watch) {
        retries = database.getCollection("retries");
        parked = database.getCollection("parked");
        queues = watch.remembering(
                "parked", () -> parked.distinct("line", String.class).into(new HashSet<>()));
        retryCounts = watch.remembering(
                "retries", () -> requireNonNullElse(retries.find(RETRIES).first(), new Document()));
    }

    /** Returns the queue of a message: its source and contract. Messages in one queue are handled in order. */
    static String queueOf(Envelope message) {
        return message.source() + "/" + contractOf(message);
    }

    void park(Envelope message, String why) {
        parked.replaceOne(
                Filters.eq(message.id()),
                new Document("line", queueOf(message))
                        .append("contract", contractOf(message))
                        .append("number", message.number())
                        .append("why", why)
                        .append("message", EventJson.MAPPER.writeValueAsString(message)),
                new ReplaceOptions().upsert(true));
    }

    void release(Envelope message) {
        parked.deleteOne(Filters.eq(message.id()));
    }

    Set<String> queues() {
        return Set.copyOf(queues.get());
    }

    List<Envelope> waitingIn(String queue) {
        return parked.find(Filters.eq("line", queue))
                .sort(Sorts.ascending("number"))
                .map(ParkedMessages::messageIn)
                .into(new ArrayList<>());
    }

    Map<ServiceName, Long> firstWaiting(ContractId contract) {
        return queues().isEmpty() ? Map.of() : firstOfEachSource(parked, contract);
    }

    /** Also serves {@link Backlog}, whose documents have the same fields for queue, contract and number. */
    static Map<ServiceName, Long> firstOfEachSource(MongoCollection<Document> waiting, ContractId contract) {
        Map<ServiceName, Long> first = new EnumMap<>(ServiceName.class);
        waiting.find(Filters.eq("contract", contract.value()))
                .projection(Projections.include("line", "number"))
                .forEach(
                        stored -> first.merge(sourceOf(stored.getString("line")), stored.getLong("number"), Math::min));
        return first;
    }

    static ServiceName sourceOf(String queue) {
        return ServiceName.valueOf(queue.substring(0, queue.indexOf('/')).toUpperCase(Locale.ROOT));
    }

    List<ParkedMessage> list(int most) {
        return parked.find()
                .sort(Sorts.ascending("number"))
                .limit(most)
                .map(stored -> ParkedMessage.of(messageIn(stored), stored.getString("why")))
                .into(new ArrayList<>());
    }

    Retries retries() {
        Document stored = retryCounts.get();
        return new Retries(stored.get("asked", 0L), stored.get("done", 0L));
    }

    void askForRetry() {
        retries.updateOne(RETRIES, Updates.inc("asked", 1L), new UpdateOptions().upsert(true));
    }

    void retried(long upTo) {
        retries.updateOne(RETRIES, Updates.max("done", upTo));
    }

    long count() {
        return parked.countDocuments();
    }

    private static Envelope messageIn(Document stored) {
        return EventJson.MAPPER.readValue(stored.getString("message"), Envelope.class);
    }

    private static String contractOf(Envelope message) {
        return message.contract() == null ? "" : message.contract().value();
    }
}
