package dev.forewarn.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.forewarn.notification.carrier.ChannelType;
import dev.forewarn.notification.channel.Channel;
import org.jspecify.annotations.Nullable;

/** @param channel none where a message goes to the team's contact */
record Route(@Nullable String channel, ChannelType type, String destination) {

    static Route to(Channel channel) {
        return new Route(channel.id(), channel.type(), channel.destination());
    }

    static Route toContact(String contact) {
        return new Route(null, ChannelType.MAIL, contact);
    }

    /** Messages for one endpoint go one after another. All mail has the same endpoint, the SMTP server. */
    String lane() {
        return type == ChannelType.MAIL ? "smtp" : requireNonNull(channel);
    }
}
