package dev.forewarn.console.frame;

import org.springframework.http.HttpStatus;

/** What was sent cannot be used. The message is for the visitor. */
public final class FormException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final HttpStatus status;

    public FormException(String message) {
        this(HttpStatus.BAD_REQUEST, message);
    }

    public FormException(HttpStatus status, String message) {
        super(message);
        this.status = status;
    }

    HttpStatus status() {
        return status;
    }
}
