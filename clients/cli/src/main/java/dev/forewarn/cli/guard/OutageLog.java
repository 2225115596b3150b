package dev.forewarn.cli.guard;

import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.events.Wording;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Prints when an outage begins and when it ends, and not at each failed attempt between. */
final class OutageLog {

    private final ResponsePrinter screen;
    private final Map<String, String> present = new ConcurrentHashMap<>();

    OutageLog(ResponsePrinter screen) {
        this.screen = screen;
    }

    void tell(String news) {
        screen.remark(Wording.of(Instant.now()) + "  " + news);
    }

    void note(String kind, String trouble) {
        if (!trouble.equals(present.put(kind, trouble))) {
            tell(trouble);
        }
    }

    void over(String kind, String news) {
        if (present.remove(kind) != null) {
            tell(news);
        }
    }
}
