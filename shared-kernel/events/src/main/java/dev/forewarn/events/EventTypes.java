package dev.forewarn.events;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Maps event records to their simple names and back. The name is the event's type in storage and on the wire, so a record
 * can move to another package but cannot be renamed.
 */
public final class EventTypes {
    public static final EventTypes PUBLISHED = under(PublishedEvent.class);

    private final Map<String, Class<?>> byName = new TreeMap<>();

    private EventTypes() {}

    public static EventTypes under(Class<?>... roots) {
        EventTypes types = new EventTypes();
        Arrays.stream(roots).forEach(types::add);
        return types;
    }

    private void add(Class<?> type) {
        if (type.isSealed()) {
            Arrays.stream(type.getPermittedSubclasses()).forEach(this::add);
            return;
        }
        Class<?> earlier = byName.put(type.getSimpleName(), type);
        if (earlier != null && !earlier.equals(type)) {
            throw new IllegalArgumentException("%s and %s share a name".formatted(earlier, type));
        }
    }

    public String nameOf(Object event) {
        String name = event.getClass().getSimpleName();
        if (!event.getClass().equals(byName.get(name))) {
            throw new IllegalArgumentException(event.getClass() + " is not one of these event types");
        }
        return name;
    }

    public Optional<Class<?>> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }
}
