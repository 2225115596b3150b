package dev.forewarn.migration.group;

import java.io.IOException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.ApiException;

/** A cluster could not be asked. It keeps no cause, because Kafka's complaints about a JAAS line quote parts of it. */
final class ClusterUnreachableException extends RuntimeException {

    ClusterUnreachableException(Throwable failure) {
        super(explain(failure), null, false, false);
    }

    private static String explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ApiException || cause instanceof ConfigException || cause instanceof IOException) {
                return cause.getClass().getSimpleName() + ": " + cause.getMessage();
            }
        }
        return "its client properties cannot be used; check sasl.jaas.config and the ssl settings";
    }
}
