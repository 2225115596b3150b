package dev.forewarn.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.id.NoticeId;
import dev.forewarn.notification.carrier.Message;
import dev.forewarn.notification.notice.Letter;
import dev.forewarn.notification.notice.NoticeFact.NoticeServed;
import dev.forewarn.notification.notice.Notices;
import dev.forewarn.notification.notice.Severity;
import dev.forewarn.platform.sweep.Sweep;
import dev.forewarn.platform.view.Shelf;
import java.util.List;
import org.bson.conversions.Bson;
import org.springframework.stereotype.Component;

/** Where no channel gets a notice through, mails the team's contact. Where that fails too, alerts the producer. */
@Component
class Undeliverables implements Sweep {
    private final Outbox outbox;
    private final Routing routing;
    private final Courier courier;
    private final Notices notices;

    Undeliverables(Outbox outbox, Routing routing, Courier courier, Notices notices) {
        this.outbox = outbox;
        this.routing = routing;
        this.courier = courier;
        this.notices = notices;
    }

    @Override
    public void sweep() {
        Sweep.each(outbox.toLookInto(), stuck -> {
            if (settled(stuck)) {
                outbox.lookedInto(stuck);
            }
        });
    }

    /** False while another of the notice's deliveries may still arrive. */
    private boolean settled(Delivery stuck) {
        Message message = stuck.message();
        NoticeId notice = requireNonNull(message.notice());
        NoticeServed served = notices.served(notice);
        List<Bson> siblings = Shelf.where("notice", notice, "team", message.team());
        List<Delivery> all = outbox.all(siblings);
        if (!notices.awaitsAnswer(notice)
                || !served.team().equals(message.team())
                || all.stream().anyMatch(Delivery::arrived)) {
            return true;
        }
        if (all.stream().allMatch(Delivery::stuck)) {
            Delivery lastResort = routing.toContact(message, Long.MAX_VALUE);
            outbox.add(List.of(lastResort));
            if (outbox.all(siblings).stream().allMatch(Delivery::stuck)) {
                alertOwner(served, stuck);
                return true;
            }
            courier.wake(lastResort.route().lane());
        }
        return false;
    }

    private void alertOwner(NoticeServed served, Delivery stuck) {
        String title =
                "The notice to %s has not been delivered to %s. %s It is in the team's inbox and its clock runs, so tell the team another way."
                        .formatted(served.consumer(), stuck.route().destination(), stuck.problem());
        Letter alert = Letter.of(
                        NoticeKind.ALERT,
                        served.letter().contract(),
                        served.letter().cause(),
                        title)
                .at(Severity.WARNING);
        notices.decideEach(
                List.of(requireNonNull(served.owner())),
                owner -> notices.tell(List.of("undelivered", served.notice(), served.team()), owner, null, alert));
    }
}
