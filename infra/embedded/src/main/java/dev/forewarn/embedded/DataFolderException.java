package dev.forewarn.embedded;

/** The data folder cannot be used. The message is for the operator: it names the folder and says what to do. */
public sealed class DataFolderException extends RuntimeException permits DataFolderInUseException {

    DataFolderException(String message) {
        super(message);
    }

    DataFolderException(String message, Throwable cause) {
        super(message, cause);
    }
}
