package dev.forewarn.notification.sender;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Finds the {@link ChannelSender} for a type of channel. */
@Component
public class ChannelSenders {
    private final Map<ChannelType, ChannelSender> byType = new EnumMap<>(ChannelType.class);

    ChannelSenders(List<ChannelSender> senders) {
        senders.forEach(sender -> byType.put(sender.type(), sender));
    }

    public ChannelSender of(ChannelType type) {
        return requireNonNull(byType.get(type));
    }
}
