package dev.forewarn.notification.delivery;

import dev.forewarn.notification.notice.Notices;
import dev.forewarn.platform.sweep.Sweep;
import dev.forewarn.platform.sweep.Upgrades;
import org.springframework.stereotype.Component;

/** Upgrades data of format 1, which recorded a successful delivery only in the outbox, and not on its notice. */
@Component
record DeliveryUpgrade(Upgrades upgrades, Outbox outbox, Notices notices) implements Sweep {

    @Override
    public void sweep() {
        upgrades.once(
                "delivered-notices",
                () -> outbox.forEach(delivery -> delivery.deliveredNotice()
                        .filter(notice -> notices.awaitsAnswer(notice))
                        .ifPresent(notice ->
                                notices.noteDelivered(notice, delivery.message().team()))));
    }
}
