package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.PublishedEvent;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * What a service does about one type of another's events. A contract's last message before a crash arrives again, so a
 * reaction must do no harm when it is repeated. Reactions about different contracts run at the same time.
 */
public record Reaction<E extends PublishedEvent>(Class<E> type, BiConsumer<E, Envelope> action) {

    /** A bean that has reactions. */
    public interface Listener {
        List<Reaction<?>> reactions();
    }

    public static <E extends PublishedEvent> Reaction<E> to(Class<E> type, Consumer<E> action) {
        return new Reaction<>(type, (event, envelope) -> action.accept(event));
    }

    void run(PublishedEvent event, Envelope envelope) {
        action.accept(type.cast(event), envelope);
    }
}
