package dev.forewarn.embedded.mongo;

import de.bwaldvogel.mongo.backend.AbstractCursor;
import de.bwaldvogel.mongo.backend.CursorRegistry;
import de.bwaldvogel.mongo.backend.QueryResult;
import de.bwaldvogel.mongo.bson.Document;
import de.bwaldvogel.mongo.wire.BsonConstants;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** A cursor that cuts an answer into replies small enough for a driver to accept. */
final class BatchingCursor extends AbstractCursor {

    private final Queue<Document> remaining;

    private BatchingCursor(long id, List<Document> documents) {
        super(id);
        this.remaining = new ArrayDeque<>(documents);
    }

    /** A batch size of 0 returns everything, since updates and deletes pass 0 and never read a cursor. */
    static QueryResult first(List<Document> documents, int batchSize, CursorRegistry cursors) {
        if (batchSize <= 0 || documents.size() <= 1) {
            return new QueryResult(documents);
        }
        BatchingCursor batches = new BatchingCursor(cursors.generateCursorId(), documents);
        List<Document> first = batches.takeDocuments(batchSize);
        if (batches.isEmpty()) {
            return new QueryResult(first);
        }
        cursors.add(batches);
        return new QueryResult(first, batches);
    }

    @Override
    public boolean isEmpty() {
        return remaining.isEmpty();
    }

    @Override
    public List<Document> takeDocuments(int batchSize) {
        int most = batchSize > 0 ? batchSize : Integer.MAX_VALUE;
        List<Document> batch = new ArrayList<>();
        long bytes = 0;
        while (!remaining.isEmpty() && batch.size() < most) {
            bytes += BsonCodec.encode(remaining.element()).length;
            if (bytes > BsonConstants.MAX_BSON_OBJECT_SIZE && !batch.isEmpty()) {
                break;
            }
            batch.add(remaining.remove());
        }
        return batch;
    }
}
