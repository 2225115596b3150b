package dev.forewarn.simulation.heap;

import com.mongodb.client.MongoDatabase;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.bson.BsonDocument;

/** One service's database. It outlives the processes that connect to it. */
public final class HeapDatabase {
    private final Map<String, HeapCollection> collections = new TreeMap<>();
    private final BiConsumer<String, BsonDocument> onWrite;

    /** @param onWrite gets each document as it is stored, with the name of its collection */
    public HeapDatabase(BiConsumer<String, BsonDocument> onWrite) {
        this.onWrite = onWrite;
    }

    public MongoDatabase through(Connection connection) {
        return new Driver(connection).database(this::collection);
    }

    public List<BsonDocument> documentsOf(String collection) {
        return collection(collection).find(new BsonDocument());
    }

    /** Each collection that holds anything, as it is now. */
    public Map<String, List<BsonDocument>> contents() {
        Map<String, List<BsonDocument>> contents = new TreeMap<>();
        collections.keySet().forEach(name -> contents.put(name, documentsOf(name)));
        contents.values().removeIf(List::isEmpty);
        return contents;
    }

    private HeapCollection collection(String name) {
        return collections.computeIfAbsent(name, key -> new HeapCollection(stored -> onWrite.accept(name, stored)));
    }
}
