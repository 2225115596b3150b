package dev.forewarn.lifecycle.access;

import dev.forewarn.lifecycle.Refusal;

/** P9: a key that is not for production can read and do dry runs, and nothing that it does counts. */
public final class ProductionKeyPolicy {
    private ProductionKeyPolicy() {}

    /** Whether the reads that this key reports, and the notices that it is shown, count. */
    public static boolean counts(Identity key) {
        return key.production();
    }

    static void requireWriting(Identity key) {
        if (key.readOnly() || !key.production()) {
            throw Refusal.forbidden("This key is %s: it can read and do dry runs, and change nothing."
                    .formatted(key.readOnly() ? "read-only" : "not for production"));
        }
    }
}
