package dev.forewarn.simulation.world;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import com.mongodb.MongoException;
import dev.forewarn.platform.log.LogUnavailableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A sweep or a reaction that throws is logged and tried again. Unless a simulated fault caused it, it is a bug. */
final class LoggedWarnings extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private @Nullable AssertionError first;

    LoggedWarnings() {
        start();
        root.addAppender(this);
    }

    void requireNone() {
        if (first != null) {
            throw first;
        }
    }

    @Override
    protected void append(ILoggingEvent warning) {
        if (first == null && warning.getThrowableProxy() instanceof ThrowableProxy logged) {
            Throwable failure = logged.getThrowable();
            if (!(failure instanceof MongoException
                    || failure instanceof LogUnavailableException
                    || failure instanceof KilledError)) {
                first = new AssertionError(warning.getFormattedMessage() + ": " + failure, failure);
            }
        }
    }

    @Override
    public void close() {
        root.detachAppender(this);
    }
}
