package dev.forewarn.platform.log;

import org.jspecify.annotations.Nullable;

/** A document of the log lacks a part of a commit, or has one of the wrong type. */
final class DamagedCommitException extends RuntimeException {

    DamagedCommitException(@Nullable Object number) {
        super("Commit %s was edited or moved".formatted(number));
    }
}
