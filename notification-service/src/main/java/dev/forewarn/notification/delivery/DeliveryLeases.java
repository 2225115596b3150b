package dev.forewarn.notification.delivery;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.forewarn.notification.sender.SenderSettings;
import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.log.DuplicateKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.bson.Document;
import org.springframework.stereotype.Component;

/** Coordinates the replicas' sending: a lease on each delivery in progress, and the pauses that endpoints ask for. */
@Component
class DeliveryLeases {
    private static final String UNTIL = "until";

    /** A lease lasts this many time-outs, because sending a mail has several steps that may each take one. */
    private static final int TIMEOUTS_PER_LEASE = 8;

    private final MongoCollection<Document> leases;
    private final MongoCollection<Document> pauses;
    private final Duration leaseLength;
    private final Host host;

    DeliveryLeases(MongoDatabase database, SenderSettings settings, Host host) {
        this.host = host;
        leases = database.getCollection("delivery_claims");
        pauses = database.getCollection("delivery_pauses");
        leaseLength = settings.timeout().multipliedBy(TIMEOUTS_PER_LEASE);
    }

    /** Runs the work under a delivery's lease, or returns empty if that is taken. A dead process's lease expires. */
    <T> Optional<T> withLease(String delivery, Supplier<T> work) {
        long now = host.now().toEpochMilli();
        long until = now + leaseLength.toMillis();
        boolean leased = DuplicateKeys.won(() -> leases.updateOne(
                new Document("_id", delivery).append(UNTIL, new Document("$lt", now)),
                Updates.set(UNTIL, until),
                new UpdateOptions().upsert(true)));
        if (!leased) {
            return Optional.empty();
        }
        try {
            return Optional.of(work.get());
        } finally {
            leases.deleteOne(Filters.and(Filters.eq(delivery), Filters.eq(UNTIL, until)));
        }
    }

    void pause(String lane, Instant until) {
        pauses.updateOne(Filters.eq(lane), Updates.set(UNTIL, until.toEpochMilli()), new UpdateOptions().upsert(true));
    }

    boolean paused(String lane, Instant now) {
        return pauses.find(Filters.and(Filters.eq(lane), Filters.gt(UNTIL, now.toEpochMilli())))
                        .first()
                != null;
    }
}
