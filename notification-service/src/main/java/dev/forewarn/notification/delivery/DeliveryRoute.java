package dev.forewarn.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.forewarn.notification.channel.Channel;
import dev.forewarn.notification.sender.ChannelType;
import org.jspecify.annotations.Nullable;

/** @param channel none where a message goes to the team's contact */
record DeliveryRoute(@Nullable String channel, ChannelType type, String destination) {

    static DeliveryRoute to(Channel channel) {
        return new DeliveryRoute(channel.id(), channel.type(), channel.destination());
    }

    static DeliveryRoute toContact(String contact) {
        return new DeliveryRoute(null, ChannelType.MAIL, contact);
    }

    /** Messages for one endpoint go one after another. All mail has the same endpoint, the SMTP server. */
    String lane() {
        return type == ChannelType.MAIL ? "smtp" : requireNonNull(channel);
    }
}
