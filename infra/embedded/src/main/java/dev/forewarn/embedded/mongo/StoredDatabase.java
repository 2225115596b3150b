package dev.forewarn.embedded.mongo;

import de.bwaldvogel.mongo.MongoCollection;
import de.bwaldvogel.mongo.backend.AbstractMongoDatabase;
import de.bwaldvogel.mongo.backend.CollectionOptions;
import de.bwaldvogel.mongo.backend.CursorRegistry;
import de.bwaldvogel.mongo.backend.DatabaseResolver;
import de.bwaldvogel.mongo.backend.Index;
import de.bwaldvogel.mongo.backend.IndexKey;
import de.bwaldvogel.mongo.backend.Utils;
import de.bwaldvogel.mongo.bson.Document;
import de.bwaldvogel.mongo.exception.IndexNotFoundException;
import de.bwaldvogel.mongo.exception.MongoServerError;
import de.bwaldvogel.mongo.oplog.Oplog;
import io.netty.channel.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A database whose collections are stored, the catalogue of collections and indexes among them. It also corrects the
 * commands in which mongo-java-server differs from a real server.
 */
final class StoredDatabase extends AbstractMongoDatabase<Long> {

    private static final int CANNOT_CREATE_INDEX = 67;
    private static final List<String> UNSUPPORTED_INDEX_OPTIONS =
            List.of("expireAfterSeconds", "partialFilterExpression", "collation");

    private final DocumentStorage storage;

    StoredDatabase(String name, DocumentStorage storage, CursorRegistry cursors) {
        super(name, cursors);
        this.storage = storage;
        initializeNamespacesAndIndexes();
    }

    @Override
    public Document handleCommand(
            Channel channel, String command, Document query, DatabaseResolver resolver, Oplog oplog) {
        UnaryOperator<Document> library = request -> super.handleCommand(channel, command, request, resolver, oplog);
        return switch (command) {
            case "find" -> library.apply(inBatches(query));
            case "insert" -> insert(query, library);
            case "update" -> isOrdered(query) ? updateUntilError(query, library) : library.apply(query);
            case "dropIndexes" -> dropIndexes(query, library);
            default -> library.apply(query);
        };
    }

    /** Sets a batch size, since without one the library sends all matches in one reply, however large. */
    private static Document inBatches(Document find) {
        return number(find, "batchSize") > 0 ? find : find.append("batchSize", Integer.MAX_VALUE);
    }

    /** Corrects the count in the reply, since the library counts refused documents as inserted. */
    private static Document insert(Document query, UnaryOperator<Document> library) {
        Document reply = library.apply(query.append("ordered", isOrdered(query)));
        List<Document> errors = documents(reply, "writeErrors");
        if (!errors.isEmpty()) {
            int sent = documents(query, "documents").size();
            reply.put("n", isOrdered(query) ? number(errors.get(0), "index") : sent - errors.size());
        }
        return reply;
    }

    /** Runs ordered updates one at a time, since the library would go on after an error. */
    private static Document updateUntilError(Document query, UnaryOperator<Document> library) {
        List<Document> updates = documents(query, "updates");
        List<Document> upserted = new ArrayList<>();
        Document reply = new Document();
        int matched = 0;
        int modified = 0;
        for (int i = 0; i < updates.size() && !reply.containsKey("writeErrors"); i++) {
            Document one = library.apply(query.clone().append("updates", List.of(updates.get(i))));
            matched += number(one, "n");
            modified += number(one, "nModified");
            for (Document upsert : documents(one, "upserted")) {
                upserted.add(upsert.append("index", i));
            }
            for (Document error : documents(one, "writeErrors")) {
                reply.put("writeErrors", List.of(error.append("index", i)));
            }
        }
        if (!upserted.isEmpty()) {
            reply.put("upserted", upserted);
        }
        Utils.markOkay(reply.append("n", matched).append("nModified", modified));
        return reply;
    }

    /** Drops an index by its keys, since by name the library would drop that name's index from every collection. */
    private Document dropIndexes(Document query, UnaryOperator<Document> library) {
        MongoCollection<Long> collection = resolveCollection(String.valueOf(query.get("dropIndexes")), false);
        if (collection == null || !(query.get("index") instanceof String name)) {
            return library.apply(query);
        }
        List<Index<Long>> chosen = collection.getIndexes().stream()
                .filter(index -> !index.getName().equals(SortedIndex.PRIMARY))
                .filter(index -> name.equals("*") || name.equals(index.getName()))
                .toList();
        if (chosen.isEmpty() && !name.equals("*")) {
            throw new IndexNotFoundException("index not found with name [" + name + "]");
        }
        Document reply = new Document("ok", 1.0);
        for (Index<Long> index : chosen) {
            reply = library.apply(
                    query.clone().append("index", index.toIndexDescription().get("key")));
        }
        return reply;
    }

    /** Refuses index options that the library would accept and then ignore. */
    @Override
    protected void addIndex(Document description) {
        for (String option : UNSUPPORTED_INDEX_OPTIONS) {
            if (description.containsKey(option)) {
                throw new MongoServerError(CANNOT_CREATE_INDEX, "The embedded MongoDB has no indexes with " + option);
            }
        }
        super.addIndex(description);
    }

    @Override
    protected MongoCollection<Long> openOrCreateCollection(String name, CollectionOptions options) {
        return new StoredCollection(this, name, options, cursorRegistry, storage);
    }

    @Override
    protected Index<Long> openOrCreateUniqueIndex(String collection, String name, List<IndexKey> keys, boolean sparse) {
        return new SortedIndex(name, keys, sparse, true);
    }

    @Override
    protected Index<Long> openOrCreateSecondaryIndex(
            String collection, String name, List<IndexKey> keys, boolean sparse) {
        return new SortedIndex(name, keys, sparse, false);
    }

    @Override
    protected long getFileSize() {
        return 0;
    }

    @Override
    protected long getStorageSize() {
        return 0;
    }

    private static boolean isOrdered(Document query) {
        return Utils.isTrue(query.getOrDefault("ordered", true));
    }

    private static int number(Document document, String field) {
        return ((Number) document.getOrDefault(field, 0)).intValue();
    }

    private static List<Document> documents(Document document, String field) {
        return ((List<?>) document.getOrDefault(field, List.of()))
                .stream().map(Document.class::cast).toList();
    }
}
