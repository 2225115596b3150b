package dev.forewarn.cli.guard;

import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.events.Wording;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Prints when an outage begins and when it ends, and not at each failed attempt between. */
final class OutageLog {

    private final ResponsePrinter printer;
    private final Map<String, String> present = new ConcurrentHashMap<>();

    OutageLog(ResponsePrinter printer) {
        this.printer = printer;
    }

    void tell(String message) {
        printer.remark(Wording.of(Instant.now()) + "  " + message);
    }

    void note(String kind, String problem) {
        if (!problem.equals(present.put(kind, problem))) {
            tell(problem);
        }
    }

    void over(String kind, String message) {
        if (present.remove(kind) != null) {
            tell(message);
        }
    }
}
