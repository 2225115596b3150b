package dev.forewarn.standalone.backup;

/** A backup or a restore cannot be done. The message says why, and what to do. */
public final class BackupException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BackupException(String message) {
        super(message);
    }
}
