package dev.forewarn.platform.messaging;

import dev.forewarn.events.ServiceName;
import java.util.Map;

/**
 * How far one service has come with the events about one contract, or with all events.
 *
 * @param last the number of the last such event in its own log, or a later number
 * @param handled for each other service, the number up to which it has handled such events. It is read before
 *     {@code last}, so whatever it did about them is in its log up to {@code last}.
 */
record LogReport(long last, Map<ServiceName, Long> handled) {
    /** Returns true if the service has handled the other services' logs up to these positions. */
    boolean covers(Map<ServiceName, Long> wanted) {
        return covers(handled, wanted);
    }

    static boolean covers(Map<ServiceName, Long> handled, Map<ServiceName, Long> wanted) {
        return handled.entrySet().stream()
                .allMatch(position -> position.getValue() >= wanted.getOrDefault(position.getKey(), 0L));
    }
}
