package dev.forewarn.console.frame;

import dev.forewarn.client.Finding;
import dev.forewarn.client.RefusedException;
import java.util.List;

/** Why a request was not done. */
record Trouble(int status, String message, List<Finding> findings) {

    static Trouble of(int status, String message) {
        return new Trouble(status, message, List.of());
    }

    static Trouble of(RefusedException refusal) {
        return new Trouble(refusal.status(), String.valueOf(refusal.getMessage()), refusal.findings());
    }

    static Trouble of(FormException fault) {
        return of(fault.status().value(), String.valueOf(fault.getMessage()));
    }

    String heading() {
        return switch (status) {
            case 403 -> "That is not allowed";
            case 404 -> "There is nothing here";
            case 500 -> "The console failed";
            case 503 -> "Forewarn does not answer";
            default -> "That did not work";
        };
    }
}
