package dev.forewarn.notification.carrier;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The carrier of each type. */
@Component
public class Carriers {
    private final Map<ChannelType, Carrier> byType = new EnumMap<>(ChannelType.class);

    Carriers(List<Carrier> carriers) {
        carriers.forEach(carrier -> byType.put(carrier.type(), carrier));
    }

    public Carrier of(ChannelType type) {
        return requireNonNull(byType.get(type));
    }
}
