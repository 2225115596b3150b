package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.id.ContractId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** @param why it failed the last time, or that it waits behind one that did */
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
