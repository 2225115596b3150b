package dev.forewarn.platform.messaging;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.view.CollectionWatch;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lets an operator see what is parked, and have it tried now. */
@Tag(name = "Operation")
@RestController
@RequestMapping("/api/v1/${forewarn.service}-log/parked")
class ParkingController {
    private static final int MOST_LISTED = 100;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final ParkedMessages parkedMessages;
    private final KafkaOutbox outbox;
    private final Host host;

    /** @param oldest up to a hundred */
    record Parked(long count, List<ParkedMessage> oldest) {}

    ParkingController(MongoDatabase database, CollectionWatch watch, KafkaOutbox outbox, Host host) {
        this.parkedMessages = new ParkedMessages(database, watch);
        this.outbox = outbox;
        this.host = host;
    }

    @GetMapping
    @Operation(summary = "List the messages that this service could not handle (admin)")
    Parked listParked(Caller caller) {
        caller.requireAdmin("list parked messages");
        return new Parked(parkedMessages.count(), parkedMessages.list(MOST_LISTED));
    }

    /** Only the replica that runs the inbox can keep the messages in order, so this asks it to retry, and waits. */
    @PostMapping("/retry")
    @Operation(summary = "Try the parked messages now, and list those that remain (admin)")
    @SuppressWarnings("FutureReturnValueIgnored")
    Parked retryParked(Caller caller) {
        caller.requireAdmin("retry parked messages");
        if (parkedMessages.count() > 0) {
            outbox.requireKafka();
            parkedMessages.askForRetry();
            long asked = parkedMessages.retries().asked();
            outbox.wakeOwnInbox();
            if (!host.await(TIMEOUT, () -> parkedMessages.retries().done() >= asked)) {
                throw Refusal.unavailable(
                        "inbox-busy", "The inbox has not finished the retry yet, and will. Look again in a moment.");
            }
        }
        return listParked(caller);
    }
}
