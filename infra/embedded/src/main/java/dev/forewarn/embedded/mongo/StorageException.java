package dev.forewarn.embedded.mongo;

import java.nio.file.Path;

/** The file that holds the documents could not be read or written. */
final class StorageException extends IllegalStateException {

    StorageException(Path file, Exception cause) {
        super("Cannot use " + file + ": " + cause.getMessage(), cause);
    }
}
