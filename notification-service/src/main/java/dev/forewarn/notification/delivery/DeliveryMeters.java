package dev.forewarn.notification.delivery;

import dev.forewarn.platform.view.Gauges;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Locale;
import org.springframework.stereotype.Component;

/** Publishes the number of deliveries in each state as a metric. */
@Component
record DeliveryMeters(Gauges gauges, Outbox outbox) implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry meters) {
        for (DeliveryState state : DeliveryState.values()) {
            gauges.of(
                            "forewarn.deliveries",
                            "Messages to teams' channels, by how far they are",
                            () -> outbox.count(state))
                    .tag("state", state.name().toLowerCase(Locale.ROOT))
                    .register(meters);
        }
    }
}
