package dev.forewarn.platform.log;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;

/** For what is kept beside the log, where a unique key settles which of several replicas writes. */
public final class DuplicateKeys {

    private DuplicateKeys() {}

    /** Makes a write, and tells whether it was stored or another had taken its key. */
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
