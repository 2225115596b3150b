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
public final class ResultCollector {

    private static final int UNAUTHORISED = 401;

    private final List<ContractResult> results = new ArrayList<>();
    private boolean answered;
    private @Nullable UnreachableException away;

    public ContractResult take(ResultHeading subject, Supplier<ContractResult> step) {
        return add(outcome(subject, step));
    }

    /** Notes steps that were taken elsewhere, whose report must not be lost either. */
    public void follow(List<ContractResult> earlier) {
        answered |= earlier.stream().anyMatch(result -> result.verdict().passes());
    }

    /** One that needed no call. */
    public ContractResult add(ContractResult result) {
        results.add(result);
        return result;
    }

    public List<ContractResult> results() {
        return List.copyOf(results);
    }

    private ContractResult outcome(ResultHeading subject, Supplier<ContractResult> step) {
        try {
            if (away == null) {
                ContractResult result = step.get();
                answered = true;
                return result;
            }
        } catch (RefusedException e) {
            if (e.status() == UNAUTHORISED && !answered) {
                throw e;
            }
            answered = true;
            return ContractResult.refused(subject, e);
        } catch (UnreachableException e) {
            if (!answered) {
                throw e;
            }
            away = e;
        }
        return ContractResult.of(subject, ResultStatus.UNKNOWN, "got no answer.", ResultDetail.NONE)
                .advising(String.valueOf(away.getMessage()));
    }
}
