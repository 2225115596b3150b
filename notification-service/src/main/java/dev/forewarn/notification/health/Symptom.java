package dev.forewarn.notification.health;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The evidence that a service level or a quality rule is broken.
 *
 * @param text the words that follow the feed's name in an incident's title
 * @param fields the fields that it touches; null for all
 */
record Symptom(Instant since, String text, @Nullable List<String> fields) {}
