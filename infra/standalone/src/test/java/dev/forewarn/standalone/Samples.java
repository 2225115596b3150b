package dev.forewarn.standalone;

import dev.forewarn.events.id.CauseId;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.events.id.ProposalId;
import dev.forewarn.events.id.TeamId;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes an event with a value in every field, as the first draft of its golden file. */
final class Samples {
    private static final Map<Class<?>, Object> BY_TYPE = Map.ofEntries(
            Map.entry(TeamId.class, new TeamId("billing")),
            Map.entry(ContractId.class, new ContractId("orders")),
            Map.entry(ConsumerId.class, ConsumerId.parse("billing/invoices")),
            Map.entry(CauseId.class, new ProposalId("p-0b7735f99ba1")),
            Map.entry(ProposalId.class, new ProposalId("p-0b7735f99ba1")),
            Map.entry(DeprecationId.class, new DeprecationId("d-5bc796291cd3")),
            Map.entry(NoticeId.class, new NoticeId("n-ac4d0fa16c48ddd6")),
            Map.entry(IncidentId.class, new IncidentId("i-7c1e40d2a95b")),
            Map.entry(Instant.class, Instant.parse("2031-03-09T12:00:00.250Z")),
            Map.entry(Duration.class, Duration.ofDays(14)),
            Map.entry(URI.class, URI.create("https://example.com/a")),
            Map.entry(boolean.class, true),
            Map.entry(Boolean.class, true),
            Map.entry(int.class, 2),
            Map.entry(Integer.class, 2),
            Map.entry(long.class, 3L),
            Map.entry(Long.class, 3L));

    private Samples() {}

    static Object of(Type type, String name) {
        if (type instanceof ParameterizedType generic) {
            Object last = of(generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1], name);
            if (generic.getRawType() == Map.class) {
                return Map.of(of(generic.getActualTypeArguments()[0], "key"), last);
            }
            return generic.getRawType() == Set.class ? Set.of(last) : List.of(last);
        }
        Class<?> plain = (Class<?>) type;
        if (plain == String.class) {
            return "some " + name;
        }
        if (plain.isEnum()) {
            return plain.getEnumConstants()[0];
        }
        return BY_TYPE.containsKey(plain) ? BY_TYPE.get(plain) : record(plain);
    }

    private static Object record(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        try {
            var constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(Arrays.stream(components)
                    .map(part -> of(part.getGenericType(), part.getName()))
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a sample of " + type, e);
        }
    }
}
