package dev.forewarn.platform.messaging;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.PublishedEvent;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Handles one type of another service's events. A contract's last message before a crash arrives again, so a handler
 * must be idempotent. Messages about different contracts are handled at the same time.
 *
 * @param onSeveral handles a run of backlogged messages about one contract at once. All of them may arrive again.
 */
public record EventHandler<E extends PublishedEvent>(
        Class<E> type,
        BiConsumer<E, Envelope> action,
        @Nullable Consumer<List<Received<E>>> onSeveral) {
    public record Received<E>(E event, Envelope message) {}

    public EventHandler(Class<E> type, BiConsumer<E, Envelope> action) {
        this(type, action, null);
    }

    /** A bean that contributes event handlers to its service's inbox. */
    public interface Provider {
        List<EventHandler<?>> handlers();
    }

    public static <E extends PublishedEvent> EventHandler<E> to(Class<E> type, Consumer<E> action) {
        return new EventHandler<>(type, (event, envelope) -> action.accept(event));
    }

    /** Makes a handler that takes many events at once, for a type where one decision for all is much cheaper. */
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
