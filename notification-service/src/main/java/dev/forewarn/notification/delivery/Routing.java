package dev.forewarn.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.notification.carrier.Carriers;
import dev.forewarn.notification.carrier.Message;
import dev.forewarn.notification.channel.Channel;
import dev.forewarn.notification.channel.Channels;
import dev.forewarn.notification.directory.Directory;
import java.util.List;
import org.springframework.stereotype.Component;

/** Chooses where a message goes. */
@Component
class Routing {
    private final Channels channels;
    private final Directory directory;
    private final Carriers carriers;

    Routing(Channels channels, Directory directory, Carriers carriers) {
        this.channels = channels;
        this.directory = directory;
        this.carriers = carriers;
    }

    /**
     * Each channel that takes it. Where none does, the team's contact gets it, unless it is news that the team has
     * chosen to do without.
     */
    List<Delivery> deliveriesOf(Message message, long order) {
        List<Channel> own = channels.of(message.team()).channels();
        List<Delivery> chosen = own.stream()
                .filter(channel -> channel.takes(message.kind(), message.severity()))
                .map(channel -> deliveryOf(message, Route.to(channel), order))
                .toList();
        boolean declined = message.kind() == NoticeKind.INFO && own.stream().anyMatch(Channel::enabled);
        return chosen.isEmpty() && !declined ? List.of(toContact(message, order)) : chosen;
    }

    Delivery toContact(Message message, long order) {
        String contact =
                directory.team(message.team()).map(Directory.Listing::contact).orElse("");
        return deliveryOf(message, Route.toContact(contact), order);
    }

    Delivery deliveryOf(Message message, Route route, long order) {
        Delivery delivery = Delivery.of(requireNonNull(message.notice()), message, route, order);
        return carriers.of(route.type())
                .unavailable()
                .map(why -> delivery.ended(DeliveryState.SKIPPED, why))
                .orElse(delivery);
    }
}
