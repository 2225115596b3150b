package dev.forewarn.platform.web;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoException;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.log.CommitTooLargeException;
import dev.forewarn.platform.log.LogUnavailableException;
import dev.forewarn.platform.view.DatabaseWatch;
import java.net.URI;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers every failure as an RFC 9457 problem with a stable code. */
@RestControllerAdvice
final class ProblemAnswers {
    private static final Logger LOG = LoggerFactory.getLogger(ProblemAnswers.class);

    @ExceptionHandler(Exception.class)
    ResponseEntity<ProblemDetail> answer(Exception failure) {
        Refusal refusal = BadInput.explain(failure).orElseGet(() -> explain(failure));
        ProblemDetail problem =
                ProblemDetail.forStatusAndDetail(HttpStatus.valueOf(refusal.status()), refusal.detail());
        problem.setType(URI.create("urn:forewarn:problem:" + refusal.code()));
        problem.setProperty("code", refusal.code());
        refusal.facts().forEach(problem::setProperty);

        HttpHeaders headers = new HttpHeaders();
        if (failure instanceof ErrorResponse known) {
            headers.addAll(known.getHeaders());
        }
        if (refusal.status() == HttpStatus.UNAUTHORIZED.value()) {
            headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        refusal.retryAfter().ifPresent(seconds -> headers.set(HttpHeaders.RETRY_AFTER, Long.toString(seconds)));
        return ResponseEntity.status(refusal.status())
                .headers(headers)
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(problem);
    }

    private static Refusal explain(Exception failure) {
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
        return Refusal.of(500, "internal-error", "Forewarn failed on this request. The server's log has the cause.");
    }
}
