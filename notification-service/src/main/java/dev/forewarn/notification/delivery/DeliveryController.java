package dev.forewarn.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.notification.channel.Channel;
import dev.forewarn.notification.channel.ChannelSetup;
import dev.forewarn.notification.channel.Channels;
import dev.forewarn.notification.sender.OutgoingMessage;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Channels")
class DeliveryController {
    private final DeliveryLog log;
    private final Outbox outbox;
    private final DeliveryLeases leases;
    private final DeliveryAttempts sender;
    private final MessageComposer messages;
    private final Channels channels;
    private final Decisions decisions;

    DeliveryController(
            DeliveryLog log,
            Outbox outbox,
            DeliveryLeases leases,
            DeliveryAttempts sender,
            MessageComposer messages,
            Channels channels,
            Decisions decisions) {
        this.log = log;
        this.outbox = outbox;
        this.leases = leases;
        this.sender = sender;
        this.messages = messages;
        this.channels = channels;
        this.decisions = decisions;
    }

    @GetMapping("/deliveries")
    @Operation(summary = "List deliveries, oldest first. With no filter but the state, they are the caller's own.")
    Page<DeliveryResponse> listDeliveries(
            Caller caller, @ParameterObject DeliveryLog.Query query, @ParameterObject Paging paging) {
        return log.page(caller, query, paging);
    }

    @GetMapping("/deliveries/{id}")
    @Operation(summary = "Show a delivery, with its attempts")
    DeliveryResponse getDelivery(Caller caller, @PathVariable String id) {
        return DeliveryResponse.of(log.get(caller, id));
    }

    @PostMapping("/deliveries/{id}/resend")
    @Operation(
            summary = "Send a message again under the same id, as its team or, until it has arrived, as the producer")
    DeliveryResponse resendDelivery(Caller caller, @PathVariable String id) {
        Delivery delivery = log.get(caller, id);
        OutgoingMessage.Owner owner = delivery.message().owner();
        String request = requestOf(caller);
        if (delivery.answers(request)) {
            return DeliveryResponse.of(delivery);
        }
        boolean asProducer = owner != null && owner.team().equals(caller.team()) && !delivery.arrived();
        caller.requireTeam(
                asProducer ? requireNonNull(caller.team()) : delivery.message().team(), "resend this message");
        return send(delivery, request);
    }

    @PostMapping("/channels/{id}/tests")
    @Operation(summary = "Send a test message, once, and tell how that went")
    DeliveryResponse testChannel(Caller caller, @PathVariable String id) {
        ChannelSetup setup = channels.holding(id, caller);
        caller.requireTeam(setup.team(), "test its channels");
        Channel channel = setup.channel(id).orElseThrow();
        Instant now = decisions.now();
        String request = requestOf(caller);
        return send(
                Delivery.of(request, messages.test(setup.team(), channel, now), DeliveryRoute.to(channel), 0), request);
    }

    private DeliveryResponse send(Delivery wanted, String request) {
        return leases.claiming(wanted.id(), () -> {
                    Delivery present = outbox.find(wanted.id()).orElse(wanted);
                    return present.answers(request) ? present : sender.sendNow(present, request);
                })
                .map(DeliveryResponse::of)
                .orElseThrow(() -> Refusal.conflict(
                        "delivery-under-way", "This message is being sent right now. Look at it again in a moment."));
    }

    /** Returns the request's idempotency key, or a new id if it has none. */
    private static String requestOf(Caller caller) {
        Actor.Once once = caller.actor().once();
        return once == null ? UUID.randomUUID().toString() : once.key();
    }
}
