package dev.forewarn.cli.report;

import dev.forewarn.client.RefusedException;
import dev.forewarn.client.UnreachableException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects the results of many calls to the server. One refusal does not stop the others. If the server goes away half
 * way, the results so far are kept, since those steps were taken.
 */
public final class Steps {

    private static final int UNAUTHORISED = 401;

    private final List<Result> results = new ArrayList<>();
    private boolean answered;
    private @Nullable UnreachableException away;

    public Result take(Subject subject, Supplier<Result> step) {
        return add(outcome(subject, step));
    }

    /** Notes steps that were taken elsewhere, whose report must not be lost either. */
    public void follow(List<Result> earlier) {
        answered |= earlier.stream().anyMatch(result -> result.verdict().passes());
    }

    /** One that needed no call. */
    public Result add(Result result) {
        results.add(result);
        return result;
    }

    public List<Result> results() {
        return List.copyOf(results);
    }

    private Result outcome(Subject subject, Supplier<Result> step) {
        try {
            if (away == null) {
                Result result = step.get();
                answered = true;
                return result;
            }
        } catch (RefusedException e) {
            if (e.status() == UNAUTHORISED && !answered) {
                throw e;
            }
            answered = true;
            return Result.refused(subject, e);
        } catch (UnreachableException e) {
            if (!answered) {
                throw e;
            }
            away = e;
        }
        return Result.of(subject, Verdict.UNKNOWN, "got no answer.", Detail.NONE)
                .advising(String.valueOf(away.getMessage()));
    }
}
