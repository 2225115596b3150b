package dev.forewarn.embedded.mongo;

import de.bwaldvogel.mongo.MongoDatabase;
import de.bwaldvogel.mongo.backend.AbstractMongoCollection;
import de.bwaldvogel.mongo.backend.CollectionOptions;
import de.bwaldvogel.mongo.backend.CursorRegistry;
import de.bwaldvogel.mongo.backend.DocumentWithPosition;
import de.bwaldvogel.mongo.backend.QueryResult;
import de.bwaldvogel.mongo.bson.Document;
import de.bwaldvogel.mongo.exception.MongoServerError;
import de.bwaldvogel.mongo.wire.BsonConstants;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A collection in the heap that passes each change on to the storage. It holds documents as bytes, which are small,
 * and which give every reader a copy that later writes cannot touch.
 */
final class StoredCollection extends AbstractMongoCollection<Long> {

    private static final int OBJECT_TOO_LARGE = 10334;

    private final DocumentStorage storage;
    private final NavigableMap<Long, byte[]> documents;

    StoredCollection(
            MongoDatabase database,
            String name,
            CollectionOptions options,
            CursorRegistry cursors,
            DocumentStorage storage) {
        super(database, name, options, cursors);
        this.storage = storage;
        this.documents = new TreeMap<>(storage.load(getFullName()));
    }

    @Override
    protected Long addDocumentInternal(Document document) {
        long position = documents.isEmpty() ? 1 : documents.lastKey() + 1;
        put(position, document);
        return position;
    }

    @Override
    protected void handleUpdate(Long position, Document before, Document after) {
        try {
            put(position, after);
        } catch (MongoServerError tooLarge) {
            indexes().forEach(index -> index.updateInPlace(/* before= */ after, /* after= */ before, position, this));
            throw tooLarge;
        }
    }

    private void put(long position, Document document) {
        byte[] bytes = BsonCodec.encode(document);
        if (bytes.length > BsonConstants.MAX_BSON_OBJECT_SIZE) {
            throw new MongoServerError(OBJECT_TOO_LARGE, "A document of " + bytes.length + " bytes is over 16 MiB");
        }
        storage.put(getFullName(), position, bytes);
        documents.put(position, bytes);
    }

    @Override
    public void removeDocument(Document document) {
        Long position = indexes().isEmpty()
                ? findDocumentPosition(document)
                : indexes().get(0).getPosition(document);
        if (position != null) {
            indexes().forEach(index -> index.remove(document, position));
            removeDocument(position);
        }
    }

    @Override
    protected void removeDocument(Long position) {
        storage.remove(getFullName(), position);
        documents.remove(position);
    }

    @Override
    public void drop() {
        super.drop();
        storage.drop(getFullName());
        documents.clear();
    }

    @Override
    public void renameTo(MongoDatabase database, String name) {
        storage.drop(getFullName());
        super.renameTo(database, name);
        documents.forEach((position, bytes) -> storage.put(getFullName(), position, bytes));
    }

    @Override
    protected QueryResult queryDocuments(
            Document filter, @Nullable Document sort, int skip, int limit, int batchSize, @Nullable Document fields) {
        return QueryPlan.choose(indexes(), filter, sort)
                .map(plan ->
                        matchDocuments(plan.filter(), plan.positions(), plan.sort(), skip, limit, batchSize, fields))
                .orElseGet(() -> matchDocuments(filter, sort, skip, limit, batchSize, fields));
    }

    @Override
    protected QueryResult matchDocuments(
            Document filter, @Nullable Document sort, int skip, int limit, int batchSize, @Nullable Document fields) {
        Iterable<Long> all = isNaturalDescending(sort) ? documents.descendingKeySet() : documents.keySet();
        return matchDocuments(filter, all, sort, skip, limit, batchSize, fields);
    }

    @Override
    protected QueryResult createQueryResult(List<Document> matches, int batchSize) {
        return BatchingCursor.first(matches, batchSize, cursorRegistry);
    }

    @Override
    protected Document getDocument(Long position) {
        return BsonCodec.decode(Objects.requireNonNull(documents.get(position)));
    }

    @Override
    protected Stream<DocumentWithPosition<Long>> streamAllDocumentsWithPosition() {
        return documents.keySet().stream().map(position -> new DocumentWithPosition<>(getDocument(position), position));
    }

    @Override
    public int count() {
        return documents.size();
    }

    @Override
    protected int getDataSize() {
        long bytes = documents.values().stream().mapToLong(bson -> bson.length).sum();
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }

    @Override
    protected boolean tracksDataSize() {
        return false;
    }

    @Override
    protected void updateDataSize(int change) {}

    /** The index on {@code _id} comes first. The catalogue's own collections have none. */
    private List<SortedIndex> indexes() {
        return getIndexes().stream().map(SortedIndex.class::cast).toList();
    }
}
