package dev.forewarn.notification.notice;

import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.view.Gauges;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.stereotype.Component;

/** How many consumers have let a deadline pass in silence. */
@Component
record NoticeMeters(Gauges gauges, Inboxes inboxes, Decisions decisions) implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry meters) {
        gauges.of(
                        "forewarn.notices.overdue",
                        "Open notices whose deadline has passed with no answer",
                        () -> inboxes.unanswered(decisions.now()))
                .register(meters);
    }
}
