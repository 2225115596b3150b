package dev.forewarn.migration.directory;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import org.jspecify.annotations.Nullable;
import org.springframework.util.PatternMatchUtils;

/**
 * Says whose the readers with some name are: a consumer group, a job or a warehouse user.
 *
 * @param pattern a name, in any case, in which {@code *} stands for any text
 * @param team none where those readers are ignored
 * @param consumer the one consumer that they all count as; without it, each keeps its own name
 * @param settles whether an admin made it for one exact name, so that no other claim on that name counts
 */
public record Claim(
        String id,
        String pattern,
        @Nullable TeamId team,
        @Nullable String consumer,
        @Nullable String reason,
        boolean settles) {

    public static int fixedCharacters(String pattern) {
        return pattern.replace("*", "").length();
    }

    /** The consumer that a matching reader counts as. */
    ConsumerId consumerFor(String reader) {
        return new ConsumerId(team, requireNonNullElse(consumer, reader));
    }

    boolean matches(String reader) {
        return PatternMatchUtils.simpleMatchIgnoreCase(pattern, reader);
    }
}
