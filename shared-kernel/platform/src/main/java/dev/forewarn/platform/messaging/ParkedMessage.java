package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.id.ContractId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A parked message, as an operator sees it. {@code why} is its last failure, or says that it waits behind one. */
record ParkedMessage(
        String id,
        String type,
        Instant at,
        @Nullable ContractId contract,
        @Nullable String correlationId,
        String why) {
    static ParkedMessage of(Envelope message, String why) {
        return new ParkedMessage(
                message.id(), message.type(), message.at(), message.contract(), message.correlationId(), why);
    }
}
