package dev.forewarn.platform.web;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoException;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.log.CommitTooLargeException;
import dev.forewarn.platform.log.Correlation;
import dev.forewarn.platform.log.LogUnavailableException;
import dev.forewarn.platform.view.DatabaseWatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** Says what a failed request comes to, for whichever API words it. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    public static Refusal explain(Exception failure) {
        return BadInput.explain(failure).orElseGet(() -> ofServer(failure));
    }

    public static Refusal ofBody(JacksonException failure) {
        return Refusal.of(400, "malformed-body", BadInput.ofJson(failure));
    }

    private static Refusal ofServer(Exception failure) {
        if (failure instanceof CommitTooLargeException) {
            return Refusal.of(413, "change-too-large", requireNonNull(failure.getMessage()));
        }
        if (failure instanceof LogUnavailableException) {
            LOG.warn("A write was not confirmed", failure);
            return Refusal.unavailable(
                    "outcome-unknown",
                    "The database did not confirm the write, which may or may not be stored. Repeat it, with the same Idempotency-Key if it had one.");
        }
        if (failure instanceof MongoException) {
            LOG.warn("The database is unavailable: {}", failure.toString());
            return DatabaseWatch.unavailable();
        }
        LOG.error("A request failed", failure);
        return Refusal.of(
                500,
                "internal-error",
                "Forewarn failed on this request. The server's log has the cause, under %s."
                        .formatted(Correlation.current().orElse("this time")));
    }
}
