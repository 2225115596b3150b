package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.PublishedEvent;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.log.LoggedEvent;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.util.ReflectionUtils;

/** Turns a service's stored events into published ones. */
public interface EventTranslator {
    /** Returns the published form of a stored event, or empty for one that concerns only its own service. */
    Optional<PublishedEvent> publish(Object stored);

    /** Publishes each stored event for which the mapper has a method {@code map}. */
    static EventTranslator byOverloadsOf(Object mapper) {
        Map<Class<?>, Method> byFact = Arrays.stream(mapper.getClass().getMethods())
                .filter(method ->
                        method.getName().equals("map") && PublishedEvent.class.isAssignableFrom(method.getReturnType()))
                .collect(Collectors.toMap(method -> method.getParameterTypes()[0], method -> method));
        return stored -> Optional.ofNullable(byFact.get(stored.getClass()))
                .map(method -> (PublishedEvent) ReflectionUtils.invokeMethod(method, mapper, stored));
    }

    default Envelope envelope(ServiceName source, LoggedEvent event) {
        PublishedEvent published = publish(event.payload()).orElseGet(PublishedEvent.Noted::new);
        return Envelope.of(source, event.number(), event.at(), event.actor(), event.team(), published)
                .correlatedBy(event.correlationId());
    }
}
