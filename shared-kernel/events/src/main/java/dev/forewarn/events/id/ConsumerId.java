package dev.forewarn.events.id;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names an application, job or dashboard, written {@code team/name}. A reader that no team has claimed has no team, and
 * is written {@code ?/name}.
 */
public record ConsumerId(@Nullable TeamId team, String name) implements Comparable<ConsumerId> {
    /** The prefix of each guard's Kafka consumer group. A guard works for the producer, so it is not counted as a consumer. */
    public static final String GUARD_GROUPS = "forewarn.guard.";

    private static final Pattern SHAPE = Pattern.compile("(?=.*\\S)[^\\p{Cc}\\p{Cs}]{1,250}");
    private static final String UNCLAIMED = "?";

    public ConsumerId {
        requireValidName(name);
    }

    public static void requireValidName(String name) {
        Identifiers.require(SHAPE, name, "consumer name", "use 1 to 250 characters on one line");
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static ConsumerId parse(String text) {
        int slash = text.indexOf('/');
        if (slash < 0) {
            throw new InvalidNameException("'%s' does not name a consumer: write team/name.".formatted(text));
        }
        String team = text.substring(0, slash);
        return new ConsumerId(team.equals(UNCLAIMED) ? null : new TeamId(team), text.substring(slash + 1));
    }

    /** The consumer that a contract file lists by its use: "freight invoices" is {@code freight-invoices}. */
    public static ConsumerId listed(TeamId team, @Nullable String use) {
        String slug = use == null ? "" : Identifiers.slug(use.toLowerCase(Locale.ROOT), "[^\\p{L}\\p{N}._-]");
        return new ConsumerId(team, slug.isEmpty() ? "default" : slug.replaceFirst("(?<=^.{100}).+", ""));
    }

    /** Returns the team that gets this consumer's notices: its own, or the contract's owner if it is unclaimed. */
    public TeamId teamOr(TeamId owner) {
        return team == null ? owner : team;
    }

    /** Returns the id as it reads in a sentence. */
    public String shown() {
        return team == null ? "(unclaimed)/" + name : toString();
    }

    /** Orders ids by their text. It avoids building that text where it can, since a contract can have thousands of consumers. */
    @Override
    public int compareTo(ConsumerId other) {
        String ours = teamText();
        String theirs = other.teamText();
        if (ours.equals(theirs)) {
            return name.compareTo(other.name);
        }
        return ours.startsWith(theirs) || theirs.startsWith(ours)
                ? toString().compareTo(other.toString())
                : ours.compareTo(theirs);
    }

    private String teamText() {
        return team == null ? UNCLAIMED : team.value();
    }

    @JsonValue
    @Override
    public String toString() {
        return teamText() + "/" + name;
    }
}
