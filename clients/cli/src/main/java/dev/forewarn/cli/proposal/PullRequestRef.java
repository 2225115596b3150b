package dev.forewarn.cli.proposal;

import dev.forewarn.cli.frame.CommandFailure;

/** Validates the {@code --ref} option, which names a pull request. */
final class PullRequestRef {
    private PullRequestRef() {}

    /** Refuses an empty ref, which is what an unset CI variable gives, because it could match every pull request or none. */
    static String required(String ref) {
        if (ref.isBlank()) {
            throw CommandFailure.wrongInput("--ref is empty. Give the pull request's URL.");
        }
        return ref;
    }
}
