package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.view.CollectionWatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Stores the messages of a contract that has many at once. They wait here in order, and are handled a few at a time, so
 * that the messages of other contracts do not wait behind them.
 */
final class Backlog {
    private static final int MOST_PER_PAGE = 200;
    private static final int MOST_CHARACTERS_PER_PAGE = 1_000_000;
    private static final String NUMBER = "number";

    private final MongoCollection<Document> pages;
    private final Supplier<Set<String>> queues;

    /**
     * Consecutive messages of one {@linkplain ParkedMessages#queueOf queue}.
     *
     * @param messages those that are not handled yet; never empty
     */
    record Page(String id, List<Envelope> messages) {
        long last() {
            return messages.get(messages.size() - 1).number();
        }
    }

    Backlog(MongoDatabase database, CollectionWatch watch) {
        pages = database.getCollection("backlog");
        queues = watch.remembering(
                "backlog", () -> pages.distinct("line", String.class).into(new HashSet<>()));
    }

    Set<String> queues() {
        return Set.copyOf(queues.get());
    }

    /** Appends messages to their queue, and skips any that were already added before a crash. */
    void add(String queue, List<Envelope> messages) {
        Document end = pageAt(queue, Sorts.descending(NUMBER));
        long known = end == null ? 0 : end.getLong("last");
        List<Document> added = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        int characters = 0;
        for (Envelope message : messages) {
            if (message.number() > known) {
                String text = EventJson.MAPPER.writeValueAsString(message);
                characters += text.length();
                if (added.isEmpty() || texts.size() == MOST_PER_PAGE || characters > MOST_CHARACTERS_PER_PAGE) {
                    texts = new ArrayList<>();
                    characters = text.length();
                    added.add(new Document("_id", message.id())
                            .append("line", queue)
                            .append(
                                    "contract",
                                    requireNonNull(message.contract()).value())
                            .append(NUMBER, message.number())
                            .append("messages", texts));
                }
                texts.add(text);
                added.get(added.size() - 1).append("last", message.number());
            }
        }
        if (!added.isEmpty()) {
            pages.insertMany(added);
        }
    }

    Optional<Page> firstPage(String queue) {
        return Optional.ofNullable(pageAt(queue, Sorts.ascending(NUMBER)))
                .map(stored -> new Page(
                        stored.getString("_id"),
                        stored.getList("messages", String.class).stream()
                                .map(text -> EventJson.MAPPER.readValue(text, Envelope.class))
                                .filter(message -> message.number() >= stored.getLong(NUMBER))
                                .toList()));
    }

    /** Notes that a message, and all before it on its page, have been handled or parked. */
    void passed(Page page, Envelope message) {
        if (message.number() == page.last()) {
            pages.deleteOne(Filters.eq(page.id()));
        } else {
            pages.updateOne(Filters.eq(page.id()), Updates.max(NUMBER, message.number() + 1));
        }
    }

    /** Returns, for each source, a number no higher than that of its first waiting message about the contract. */
    Map<ServiceName, Long> firstWaiting(ContractId contract) {
        return queues.get().isEmpty() ? Map.of() : ParkedMessages.firstOfEachSource(pages, contract);
    }

    private @Nullable Document pageAt(String queue, Bson order) {
        return pages.find(Filters.eq("line", queue)).sort(order).limit(1).first();
    }
}
