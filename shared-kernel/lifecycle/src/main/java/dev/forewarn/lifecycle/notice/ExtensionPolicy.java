package dev.forewarn.lifecycle.notice;

import dev.forewarn.events.NoticeEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.Instants;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** N7: the owner can move deadlines later, and nobody can bring one forward. */
public final class ExtensionPolicy {
    private ExtensionPolicy() {}

    /** The extensions for these consumers. One whose deadline lies beyond the wanted one already keeps its own. */
    public static List<NoticeEvent.Extension> extensions(
            Map<ConsumerId, NoticeStatus> statuses,
            Predicate<ConsumerId> which,
            UnaryOperator<Instant> newDeadline,
            Instant now) {
        List<NoticeEvent.Extension> extensions = new ArrayList<>();
        statuses.forEach((consumer, status) -> {
            if (which.test(consumer)) {
                Instant present = status.earliestDeadline(now);
                Instant wanted = newDeadline.apply(present);
                if (wanted.isAfter(present)) {
                    extensions.add(new NoticeEvent.Extension(status.notice(), consumer, wanted));
                }
            }
        });
        return extensions;
    }

    /** The earliest deadline of a notice that replaces an earlier one, so that an amendment brings none forward. */
    static @Nullable Instant notBefore(@Nullable Instant sunset, @Nullable NoticeStatus earlier) {
        return earlier == null || earlier.notBefore() == null ? sunset : Instants.later(sunset, earlier.notBefore());
    }
}
