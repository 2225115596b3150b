package dev.forewarn.notification.sender;

import java.util.Optional;

/** Speaks the protocol of one type of channel. */
public interface ChannelSender {
    ChannelType type();

    /** Refuses a target that cannot work, without sending anything. Returns the part of it that is safe to show. */
    String destinationOf(String target);

    /** @param id the same in each repeat, so that the receiver can drop those */
    SendResult send(String id, OutgoingMessage message, Endpoint endpoint);

    /** Returns why this server cannot send through this type of channel, or empty if it can. */
    default Optional<String> unavailable() {
        return Optional.empty();
    }
}
