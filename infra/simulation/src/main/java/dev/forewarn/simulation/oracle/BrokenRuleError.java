package dev.forewarn.simulation.oracle;

import java.util.Arrays;

/** Thrown when an oracle finds that the services broke a rule, or the promise. */
public final class BrokenRuleError extends AssertionError {

    private BrokenRuleError(String message) {
        super(message);
    }

    /** @param details who and what it is about */
    public static void require(boolean kept, String promise, Object... details) {
        if (!kept) {
            throw new BrokenRuleError(promise + ": " + Arrays.deepToString(details));
        }
    }
}
