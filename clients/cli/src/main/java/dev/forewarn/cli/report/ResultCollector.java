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
    private @Nullable UnreachableException outage;

    public ContractResult take(ResultHeading heading, Supplier<ContractResult> step) {
        return add(outcome(heading, step));
    }

    /** Notes that the server has already answered other calls, so that an outage from now on does not discard their results. */
    public void noteEarlier(List<ContractResult> earlier) {
        answered |= earlier.stream().anyMatch(result -> result.verdict().passes());
    }

    /** Adds a result that needed no call to the server. */
    public ContractResult add(ContractResult result) {
        results.add(result);
        return result;
    }

    public List<ContractResult> results() {
        return List.copyOf(results);
    }

    private ContractResult outcome(ResultHeading heading, Supplier<ContractResult> step) {
        try {
            if (outage == null) {
                ContractResult result = step.get();
                answered = true;
                return result;
            }
        } catch (RefusedException e) {
            if (e.status() == UNAUTHORISED && !answered) {
                throw e;
            }
            answered = true;
            return ContractResult.refused(heading, e);
        } catch (UnreachableException e) {
            if (!answered) {
                throw e;
            }
            outage = e;
        }
        return ContractResult.of(heading, ResultStatus.UNKNOWN, "got no answer.", ResultDetail.NONE)
                .advising(String.valueOf(outage.getMessage()));
    }
}
