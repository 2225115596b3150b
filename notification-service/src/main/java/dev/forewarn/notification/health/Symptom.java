package dev.forewarn.notification.health;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What shows that a promise is broken.
 *
 * @param text follows the feed's name in a title
 * @param fields those that it touches; none for all
 */
record Symptom(Instant since, String text, @Nullable List<String> fields) {}
