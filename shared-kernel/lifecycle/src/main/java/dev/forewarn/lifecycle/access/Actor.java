package dev.forewarn.lifecycle.access;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a decision.
 *
 * @param once set where the caller asked that its request take effect only once
 */
public record Actor(
        String name, @Nullable TeamId team, @Nullable Once once) {
    /** Forewarn itself, acting on a deadline or on what it observed. */
    public static final Actor SYSTEM = new Actor("forewarn", null, null);

    /** An idempotency key and the request that it came with, both hashed. */
    public record Once(String key, String request) {
        public void requireSameRequest(String earlier) {
            if (!earlier.equals(request)) {
                throw Refusal.invalid(
                        "idempotency-key-reused", "This Idempotency-Key was used for another request. Send a new key.");
            }
        }
    }
}
