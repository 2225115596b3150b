package dev.forewarn.cli.proposal;

import dev.forewarn.cli.frame.CommandFailure;

/** The name of a pull request. */
final class PullRequestRef {
    private PullRequestRef() {}

    /** A variable that CI left unset must not stand for every pull request, or for none. */
    static String required(String ref) {
        if (ref.isBlank()) {
            throw CommandFailure.wrongInput("--ref is empty. Give the pull request's URL.");
        }
        return ref;
    }
}
