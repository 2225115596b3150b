package dev.forewarn.platform.log;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;

/** Settles races between replicas for documents outside the log: whoever first writes the unique key wins. */
public final class DuplicateKeys {

    private DuplicateKeys() {}

    /** Runs a write. Returns false if it was refused because another writer had taken its unique key. */
    public static boolean won(Runnable write) {
        try {
            write.run();
            return true;
        } catch (MongoWriteException e) {
            if (e.getError().getCategory() == ErrorCategory.DUPLICATE_KEY) {
                return false;
            }
            throw e;
        }
    }
}
