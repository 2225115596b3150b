package dev.forewarn.simulation.heap;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoException;
import com.mongodb.MongoWriteException;
import com.mongodb.ServerAddress;
import com.mongodb.WriteError;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.bulk.BulkWriteResult;
import com.mongodb.client.result.UpdateResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** Documents in the order of their ids. One that is stored never changes: a write puts another in its place. */
final class HeapCollection {
    private static final String ID = "_id";
    private static final int DUPLICATE_KEY = 11_000;

    private final TreeMap<BsonValue, BsonDocument> documents = new TreeMap<>(Expressions.ORDER);
    private final Map<String, Map<BsonValue, BsonDocument>> uniqueIndexes = new HashMap<>(Map.of(ID, new HashMap<>()));
    private final Consumer<BsonDocument> onInsert;

    HeapCollection(Consumer<BsonDocument> onInsert) {
        this.onInsert = onInsert;
    }

    void indexUniquely(BsonDocument keys) {
        if (keys.size() != 1) {
            throw new NotSimulatedError("A unique index on several fields");
        }
        uniqueIndexes.putIfAbsent(keys.getFirstKey(), new HashMap<>());
    }

    List<BsonDocument> find(BsonDocument filter) {
        Map<BsonValue, BsonDocument> index = filter.size() == 1 ? uniqueIndexes.get(filter.getFirstKey()) : null;
        if (index != null) {
            BsonValue condition = requireNonNull(filter.get(filter.getFirstKey()));
            if (!condition.isDocument()) {
                return lookUp(index, List.of(condition));
            }
            if (condition.asDocument().containsKey("$in")) {
                return lookUp(index, condition.asDocument().getArray("$in"));
            }
        }
        return documents.values().stream()
                .filter(document -> Expressions.matches(document, filter))
                .toList();
    }

    void insert(BsonDocument document) {
        uniqueIndexes.forEach((field, index) -> {
            if (Expressions.valuesOf(document, field).stream().anyMatch(index::containsKey)) {
                throw duplicate(field);
            }
        });
        uniqueIndexes.forEach(
                (field, index) -> Expressions.valuesOf(document, field).forEach(key -> index.put(key, document)));
        documents.put(document.get(ID), document);
        onInsert.accept(document);
    }

    UpdateResult replace(BsonDocument filter, BsonDocument replacement, boolean upsert) {
        return rewrite(filter, upsert, old -> replacement.clone().append(ID, old.get(ID)));
    }

    UpdateResult update(BsonDocument filter, BsonDocument update, boolean upsert) {
        return rewrite(filter, upsert, old -> {
            BsonDocument changed = old.clone();
            Expressions.update(changed, update, !documents.containsKey(old.get(ID)));
            return changed;
        });
    }

    void delete(BsonDocument document) {
        documents.remove(document.get(ID));
        uniqueIndexes.forEach(
                (field, index) -> Expressions.valuesOf(document, field).forEach(index::remove));
    }

    private UpdateResult rewrite(BsonDocument filter, boolean upsert, UnaryOperator<BsonDocument> change) {
        List<BsonDocument> found = find(filter);
        if (!found.isEmpty()) {
            BsonDocument changed = change.apply(found.get(0));
            delete(found.get(0));
            insert(changed);
            return UpdateResult.acknowledged(1, changed.equals(found.get(0)) ? 0L : 1L, null);
        }
        if (upsert && !filter.containsKey(ID)) {
            throw new NotSimulatedError("An upsert that names no id");
        }
        if (upsert) {
            if (documents.containsKey(filter.get(ID))) {
                WriteError error = new WriteError(DUPLICATE_KEY, "E11000 duplicate key in " + ID, new BsonDocument());
                throw new MongoWriteException(error, new ServerAddress(), Set.of());
            }
            insert(change.apply(new BsonDocument(ID, filter.get(ID))));
        }
        return UpdateResult.acknowledged(0, 0L, upsert ? filter.get(ID) : null);
    }

    private static MongoException duplicate(String field) {
        BulkWriteError error =
                new BulkWriteError(DUPLICATE_KEY, "E11000 duplicate key in " + field, new BsonDocument(), 0);
        return new MongoBulkWriteException(
                BulkWriteResult.unacknowledged(), List.of(error), null, new ServerAddress(), Set.of());
    }

    private static List<BsonDocument> lookUp(Map<BsonValue, BsonDocument> index, List<BsonValue> keys) {
        TreeMap<BsonValue, BsonDocument> found = new TreeMap<>(Expressions.ORDER);
        for (BsonValue key : keys) {
            BsonDocument document = index.get(key);
            if (document != null) {
                found.put(document.get(ID), document);
            }
        }
        return new ArrayList<>(found.values());
    }
}
