package dev.forewarn.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.forewarn.notification.channel.Channel;
import dev.forewarn.notification.sender.ChannelType;
import org.jspecify.annotations.Nullable;

/** Where a delivery goes. {@code channel} is null if it goes to the team's contact. */
record DeliveryRoute(@Nullable String channel, ChannelType type, String destination) {

    static DeliveryRoute to(Channel channel) {
        return new DeliveryRoute(channel.id(), channel.type(), channel.destination());
    }

    static DeliveryRoute toContact(String contact) {
        return new DeliveryRoute(null, ChannelType.MAIL, contact);
    }

    /** A lane is the queue of one endpoint, whose messages are sent one by one. All mail shares the SMTP server's. */
    String lane() {
        return type == ChannelType.MAIL ? "smtp" : requireNonNull(channel);
    }
}
