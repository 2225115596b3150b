package dev.forewarn.platform.log;

import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * The id that ties a request to all that follows from it. It is on each log line, is stored with each event, and travels
 * with the event to the other services.
 */
public final class Correlation {
    public static final String HEADER = "X-Correlation-Id";
    private static final String KEY = "correlationId";
    private static final Pattern SHAPE = Pattern.compile("[\\w][\\w.:-]{0,127}");

    private Correlation() {}

    /** While a scope is open, its id is the current thread's correlation id. */
    public record Scope(String id, @Nullable String outer) implements AutoCloseable {
        @Override
        public void close() {
            if (outer == null) {
                MDC.remove(KEY);
            } else {
                MDC.put(KEY, outer);
            }
        }
    }

    /** Makes this the thread's correlation id. A new id replaces one that is missing or unsafe in a log line. */
    public static Scope enter(@Nullable String given) {
        Scope scope = new Scope(given != null && SHAPE.matcher(given).matches() ? given : fresh(), MDC.get(KEY));
        MDC.put(KEY, scope.id());
        return scope;
    }

    public static Optional<String> current() {
        return Optional.ofNullable(MDC.get(KEY));
    }

    private static String fresh() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
