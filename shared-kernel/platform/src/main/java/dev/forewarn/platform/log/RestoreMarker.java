package dev.forewarn.platform.log;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import org.bson.Document;

/** Marks a database while a restore is under way, so that no service starts on half of a backup. */
public record RestoreMarker(MongoDatabase database) {
    private static final String COLLECTION = "restoring";

    public void set() {
        markers().insertOne(new Document());
    }

    public boolean isSet() {
        return markers().find().first() != null;
    }

    public void clear() {
        markers().drop();
    }

    public static boolean isOwn(String collection) {
        return collection.equals(COLLECTION);
    }

    public void requireClear() {
        if (isSet()) {
            throw new IllegalStateException(
                    "A restore into %s has not finished. Wait for it, or run it again.".formatted(database.getName()));
        }
    }

    private MongoCollection<Document> markers() {
        return database.getCollection(COLLECTION);
    }
}
