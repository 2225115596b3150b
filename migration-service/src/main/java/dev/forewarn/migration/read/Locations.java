package dev.forewarn.migration.read;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.migration.readership.Outline;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.readership.ReadershipFact.RetirementNoted;
import dev.forewarn.migration.readership.ReadershipFact.VersionNoted;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.Freshness;
import dev.forewarn.platform.view.Shelf;
import dev.forewarn.platform.view.View;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.springframework.stereotype.Component;

/** Finds the majors that are served at a topic or a table. */
@Component
public class Locations implements View {
    private static final String TABLE = "table:";

    private final Readerships readerships;
    private final Freshness freshness;
    private final Shelf<Places> shelf;

    /** @param models those that the location serves, where the contract has several */
    public record Place(String location, ContractId contract, int major, boolean live, List<String> models) {}

    private record Places(List<Place> all) {}

    Locations(Readerships readerships, Freshness freshness, MongoDatabase database) {
        this.readerships = readerships;
        this.freshness = freshness;
        this.shelf = new Shelf<>(database, "locations", Places.class, "names", "kinds");
    }

    /** Each location of a kind, such as {@code topic}, that a contract names. */
    public List<Place> ofKind(String kind) {
        freshness.await();
        return placesBy(Shelf.where("kinds", kind))
                .filter(place -> place.location().startsWith(kind + ":"))
                .toList();
    }

    /** Those of these locations that a contract names. */
    public Set<String> served(Set<String> locations) {
        return at(locations).entrySet().stream()
                .filter(location -> !location.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /**
     * A table matches where one name ends with the other, in any case, and the longest match wins. Of the majors of one
     * contract that have shared a location, it is the live one, or else the last.
     */
    Map<String, List<Place>> at(Set<String> locations) {
        if (locations.isEmpty()) {
            return Map.of();
        }
        freshness.await();
        Map<String, List<Place>> byName = placesBy(Shelf.where(
                        "names",
                        locations.stream().map(Locations::lastName).distinct().toList()))
                .collect(Collectors.groupingBy(place -> lastName(place.location())));
        return locations.stream()
                .collect(Collectors.toMap(
                        location -> location,
                        location -> best(location, byName.getOrDefault(lastName(location), List.of()))));
    }

    @Override
    public void update(List<LoggedEvent> events) {
        List<LoggedEvent> relevant = events.stream()
                .filter(event -> event.payload() instanceof VersionNoted || event.payload() instanceof RetirementNoted)
                .toList();
        shelf.put(readerships.changedBy(relevant, Locations::item));
    }

    @Override
    public void clear() {
        shelf.clear();
    }

    private Stream<Place> placesBy(List<Bson> filters) {
        return shelf.all(filters).stream().flatMap(places -> places.all().stream());
    }

    private static List<Place> best(String location, List<Place> candidates) {
        int closest = candidates.stream()
                .mapToInt(place -> closeness(location, place.location()))
                .max()
                .orElse(0);
        Map<ContractId, List<Place>> byContract = candidates.stream()
                .filter(place -> closest > 0 && closeness(location, place.location()) == closest)
                .collect(Collectors.groupingBy(Place::contract));
        return byContract.values().stream()
                .flatMap(places -> places.stream().anyMatch(Place::live)
                        ? places.stream().filter(Place::live)
                        : places.stream().max(Comparator.comparing(Place::major)).stream())
                .toList();
    }

    /** How much of two locations is the same; 0 where they are not the same place. */
    private static int closeness(String one, String other) {
        if (!one.startsWith(TABLE) || !other.startsWith(TABLE)) {
            return one.equals(other) ? 1 : 0;
        }
        String first = "." + one.substring(TABLE.length()).toLowerCase(Locale.ROOT);
        String second = "." + other.substring(TABLE.length()).toLowerCase(Locale.ROOT);
        return first.endsWith(second) || second.endsWith(first) ? Math.min(first.length(), second.length()) : 0;
    }

    private static String lastName(String location) {
        return location.substring(Math.max(location.lastIndexOf('.'), location.indexOf(':')) + 1)
                .toLowerCase(Locale.ROOT);
    }

    private static Shelf.Item<Places> item(Readership readership) {
        List<Place> places = new ArrayList<>();
        for (int major : readership.majors().numbers()) {
            Outline outline = readership.majors().outline(major).orElseThrow();
            outline.locations()
                    .forEach(location -> places.add(new Place(
                            location,
                            readership.id(),
                            major,
                            readership.majors().live(major),
                            outline.modelsByLocation().getOrDefault(location, List.of()))));
        }
        Document labels = new Document(
                        "names",
                        places.stream()
                                .map(place -> lastName(place.location()))
                                .distinct()
                                .toList())
                .append(
                        "kinds",
                        places.stream()
                                .map(place -> place.location().split(":", 2)[0])
                                .distinct()
                                .toList());
        return new Shelf.Item<>(readership.id().value(), labels, new Places(places));
    }
}
