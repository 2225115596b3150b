package dev.forewarn.platform.sweep;

import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.MongoCollection;
import java.util.concurrent.ConcurrentHashMap;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import org.bson.Document;
import java.util.Set;
/** Does each step that brings an earlier release's data up to date, until it has once come to its end. */
public final class Upgrades {
    private final MongoCollection<Document> finished;
    private final Set<String> knownFinished = ConcurrentHashMap.newKeySet();

    public Upgrades(MongoDatabase database) {
        finished = database.getCollection("upgrades");
    }

    /** @param step must do no harm when it is repeated, after a crash or by another replica */
    public void once(String name, Runnable step) {
        if (!knownFinished.contains(name) && finished.find(Filters.eq(name)).first() == null) {
            step.run();
            finished.replaceOne(Filters.eq(name), new Document(), new ReplaceOptions().upsert(true));
        }
        knownFinished.add(name);
    }
}
