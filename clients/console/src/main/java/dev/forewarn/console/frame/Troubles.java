package dev.forewarn.console.frame;

import dev.forewarn.client.RefusedException;
import dev.forewarn.client.UnreachableException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RequestAttribute;

/** Turns whatever stops a request into a page that says what to do. */
@ControllerAdvice
class Troubles {
    private static final Logger LOG = LoggerFactory.getLogger(Troubles.class);

    @ExceptionHandler
    ResponseEntity<String> explain(Exception failure, @RequestAttribute Visit visit) {
        if (failure instanceof NotSignedInException
                || (failure instanceof RefusedException refusal && refusal.status() == 401)) {
            return Links.redirect(Links.with(Links.SIGN_IN, "next", visit.address()));
        }
        return visit.fail(troubleOf(failure));
    }

    private static Trouble troubleOf(Exception failure) {
        if (failure instanceof RefusedException refusal) {
            return Trouble.of(refusal);
        }
        if (failure instanceof FormException fault) {
            return Trouble.of(fault);
        }
        if (failure instanceof InvalidParameterException unreadable) {
            return Trouble.of(
                    unreadable.getErrorCode(), "The form is malformed, or larger than the 2 MB that one may be.");
        }
        if (failure instanceof ErrorResponse error) {
            return Trouble.of(
                    error.getStatusCode().value(), "The console has no such page or form. Check the address.");
        }
        if (failure instanceof UnreachableException) {
            LOG.warn("{}", failure.getMessage());
            return Trouble.of(503, "Try again in a moment. If you sent a form, look first whether it took effect.");
        }
        LOG.error("A page failed", failure);
        return Trouble.of(500, "The cause is in the server's log. Please tell whoever runs Forewarn.");
    }
}
