package dev.forewarn.model;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides whether two locations are the same place, for rollouts, ownership and the matching of reads. A location is
 * written as a kind and a name, such as {@code table:shop.sales.orders}. The server is not part of it, since a read does
 * not say which server it went to.
 *
 * <ul>
 * <li>Two tables are the same if one name ends with the other, ignoring case and quotes.
 * <li>A subject is the same as the topic that a serializer's naming strategy derives it from.
 * <li>A path is the same with a final slash, and with a final pattern such as {@code /*.json}.
 * <li>Any other names must be equal. Kafka's topics are case-sensitive.
 * </ul>
 */
public final class Location {
    public static final String TABLE = "table:";
    public static final String TOPIC = "topic:";
    public static final String SUBJECT = "subject:";
    private static final String PATH = "path:";
    private static final String API = "api:";
    private static final String ENDS_WITH = "*";

    /** The most parts of a table's name that are indexed. No database has names this long. */
    private static final int MOST_PARTS = 16;

    /** Matches the subjects of a topic. A record's name is recognised by its capital, as in {@code orders-com.acme.Order}. */
    private static final Pattern OF_A_TOPIC = Pattern.compile("(.+)-(?:value|key|(?:\\w++\\.)*+[A-Z]\\w*)");

    private static final Pattern QUOTES = Pattern.compile("[\"`\\[\\]]");
    private static final Pattern HADOOP_S3 = Pattern.compile("^path:s3[an]?://", Pattern.CASE_INSENSITIVE);

    private Location() {}

    /** Returns true if the two locations may hold the same data. The relation is not transitive. */
    public static boolean same(String one, String other) {
        return endAlike(placeOf(one), placeOf(other));
    }

    /** Returns true if some location of the first collection is the same place as one of the second. */
    public static boolean overlap(Collection<String> ones, Collection<String> others) {
        return ones.stream().anyMatch(among(others));
    }

    /** Tests whether a location is the same place as any of these. */
    public static Predicate<String> among(Collection<String> locations) {
        Map<String, List<String>> byKey = byKey(locations);
        return location -> byKey.getOrDefault(key(location), List.of()).stream().anyMatch(one -> same(one, location));
    }

    /** Returns a look-up key that all spellings of a place share. Different places may have the same key. */
    public static String key(String location) {
        String place = placeOf(location);
        return place.startsWith(TABLE) && place.contains(".")
                ? TABLE + place.substring(place.lastIndexOf('.') + 1)
                : place;
    }

    /** Returns the labels to index a location under. Another location is the same place if its {@code searchLabels} include one. */
    public static Stream<String> indexLabels(String location) {
        return Stream.concat(
                Stream.of(placeOf(location)), shorterSpellings(location).map(place -> ENDS_WITH + place));
    }

    public static Stream<String> searchLabels(String location) {
        return Stream.concat(Stream.of(placeOf(location), ENDS_WITH + placeOf(location)), shorterSpellings(location));
    }

    public static Map<String, List<String>> byKey(Collection<String> locations) {
        return locations.stream().collect(Collectors.groupingBy(Location::key));
    }

    /** The place in its usual spelling: a subject's topic, a path's folder, a table in lower case. */
    public static String placeOf(String location) {
        if (location.startsWith(SUBJECT)) {
            return topicOf(location.substring(SUBJECT.length()))
                    .map(topic -> TOPIC + topic)
                    .orElse(location);
        }
        String place = plain(location);
        while (place.startsWith(PATH) && place.contains("/") && place.startsWith("/*", place.lastIndexOf('/'))) {
            place = place.substring(0, place.lastIndexOf('/'));
        }
        return place;
    }

    /** The topic of {@code TOPIC-value}, {@code TOPIC-key} and {@code TOPIC-RecordName}. */
    public static Optional<String> topicOf(String subject) {
        Matcher matcher = OF_A_TOPIC.matcher(subject);
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    /**
     * Returns true if a consumer of the old location still finds its data at the new one. This is stricter than
     * {@code same}: going from one subject of a topic to another, or from one pattern of a folder to another, is a move.
     */
    public static boolean stillServes(String old, String current) {
        boolean subjectAndTopic = old.startsWith(SUBJECT) != current.startsWith(SUBJECT);
        return subjectAndTopic ? same(old, current) : endAlike(plain(old), plain(current));
    }

    /** Returns true if the new location still serves the old one, and its name is at least as fully qualified. */
    public static boolean spellsOut(String old, String current) {
        return stillServes(old, current)
                && placeOf(current).length() >= placeOf(old).length();
    }

    private static Stream<String> shorterSpellings(String location) {
        String place = placeOf(location);
        return IntStream.iterate(
                        place.lastIndexOf('.'),
                        dot -> dot >= 0 && place.startsWith(TABLE),
                        dot -> place.lastIndexOf('.', dot - 1))
                .limit(MOST_PARTS)
                .mapToObj(dot -> TABLE + place.substring(dot + 1));
    }

    private static String plain(String location) {
        if (location.startsWith(TABLE)) {
            return QUOTES.matcher(location).replaceAll("").toLowerCase(Locale.ROOT);
        }
        if (!location.startsWith(PATH) && !location.startsWith(API)) {
            return location;
        }
        int end = location.length();
        while (location.charAt(end - 1) == '/') {
            end--;
        }
        return HADOOP_S3.matcher(location.substring(0, end)).replaceFirst("path:s3://");
    }

    private static boolean endAlike(String one, String other) {
        return one.equals(other)
                || (one.startsWith(TABLE)
                        && other.startsWith(TABLE)
                        && (one.endsWith("." + other.substring(TABLE.length()))
                                || other.endsWith("." + one.substring(TABLE.length()))));
    }
}
