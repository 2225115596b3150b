package dev.forewarn.cli.guard;

/** The schema registry did not say whether it has a schema. That is no fault of the record, which must wait. */
final class RegistryUnreachableException extends RuntimeException {

    RegistryUnreachableException(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }
}
