package dev.forewarn.platform.log;

import tools.jackson.databind.JsonNode;

/**
 * Stored in a commit to prove that a request with an idempotency key took effect, and to repeat its answer.
 *
 * @param key the caller and its key, hashed
 * @param request the hash of the request
 */
public record Receipt(String key, String request, JsonNode answer) {
    static String uniqueKey(String key) {
        return "receipt:" + key;
    }
}
