package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.PublishedEvent;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a service does about one type of another's events. A contract's last message before a crash arrives again, so a
 * reaction must do no harm when it is repeated. Reactions about different contracts run at the same time.
 *
 * @param onSeveral does the same for many messages about one contract that follow each other in a flood. All of them may
 *     arrive again.
 */
public record EventHandler<E extends PublishedEvent>(
        Class<E> type,
        BiConsumer<E, Envelope> action,
        @Nullable Consumer<List<Received<E>>> onSeveral) {
    /** An event with its envelope. */
    public record Received<E>(E event, Envelope message) {}

    public EventHandler(Class<E> type, BiConsumer<E, Envelope> action) {
        this(type, action, null);
    }

    /** A bean that has reactions. */
    public interface Provider {
        List<EventHandler<?>> handlers();
    }

    public static <E extends PublishedEvent> EventHandler<E> to(Class<E> type, Consumer<E> action) {
        return new EventHandler<>(type, (event, envelope) -> action.accept(event));
    }

    /** For an event that comes in floods, where one decision for many costs little more than one for each. */
    public static <E extends PublishedEvent> EventHandler<E> toSeveral(
            Class<E> type, Consumer<List<Received<E>>> action) {
        return new EventHandler<>(
                type, (event, message) -> action.accept(List.of(new Received<>(event, message))), action);
    }

    void runOnSeveral(List<Envelope> messages) {
        requireNonNull(onSeveral)
                .accept(messages.stream()
                        .map(message -> new Received<>(type.cast(message.event().orElseThrow()), message))
                        .toList());
    }

    void run(PublishedEvent event, Envelope envelope) {
        action.accept(type.cast(event), envelope);
    }
}
