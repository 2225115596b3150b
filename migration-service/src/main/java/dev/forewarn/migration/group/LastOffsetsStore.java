package dev.forewarn.migration.group;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.forewarn.events.EventJson;
import dev.forewarn.platform.log.DuplicateKeys;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.springframework.stereotype.Component;

/** Stores the offsets that were last seen, so that any replica can make the next poll. */
@Component
class LastOffsetsStore {
    private final MongoCollection<Document> stored;

    LastOffsetsStore(MongoDatabase database) {
        stored = database.getCollection("offsets");
    }

    /** Returns an entry for each of the topics, which is blank for one that was never polled. */
    Map<String, LastOffsets> of(String cluster, Collection<String> topics) {
        Map<String, LastOffsets> byTopic = new HashMap<>();
        topics.forEach(topic -> byTopic.put(topic, LastOffsets.BLANK));
        List<String> ids = topics.stream().map(topic -> id(cluster, topic)).toList();
        for (Document document : stored.find(Filters.in("_id", ids))) {
            byTopic.put(
                    document.getString("topic"),
                    EventJson.MAPPER.readValue(document.getString("memory"), LastOffsets.class));
        }
        return byTopic;
    }

    /** Replaces the previous revision. Returns false if another replica has replaced it first. */
    boolean replace(String cluster, String topic, LastOffsets lastOffsets) {
        Document document = new Document("_id", id(cluster, topic))
                .append("topic", topic)
                .append("revision", lastOffsets.revision())
                .append("memory", EventJson.MAPPER.writeValueAsString(lastOffsets));
        if (lastOffsets.revision() > 1) {
            Bson unchanged =
                    Filters.and(Filters.eq(id(cluster, topic)), Filters.eq("revision", lastOffsets.revision() - 1));
            return stored.replaceOne(unchanged, document).getMatchedCount() == 1;
        }
        return DuplicateKeys.won(() -> stored.insertOne(document));
    }

    private static String id(String cluster, String topic) {
        return cluster + " " + topic;
    }
}
