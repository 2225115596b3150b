package dev.forewarn.platform.sweep;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.Document;

/** Runs one-time upgrades of data that an earlier release stored, and remembers which have finished. */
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
