package dev.forewarn.simulation;

import dev.forewarn.migration.directory.Claim;
import dev.forewarn.migration.readership.Locations;
import dev.forewarn.model.Location;
import java.util.Comparator;
import java.util.List;
import org.springframework.util.PatternMatchUtils;

/** Rules that look sound and take notice away. {@link SabotageTest} puts them in the place of the product's. */
public final class FormerRules {
    private FormerRules() {}

    /** A reader belongs to the one claim that spells out most of its name. */
    public static List<Claim> strongestClaim(List<Claim> claims, String reader) {
        return claims.stream()
                .filter(claim -> claim.team() != null && PatternMatchUtils.simpleMatch(claim.pattern(), reader))
                .max(Comparator.comparing(claim -> Claim.fixedCharacters(claim.pattern())))
                .stream()
                .toList();
    }

    /** A read counts for the one contract that spells out most of its table's name. */
    public static List<Locations.ServedMajor> longestName(String location, List<Locations.ServedMajor> candidates) {
        return candidates.stream()
                .filter(place -> Location.same(location, place.location()))
                .max(Comparator.comparing(Locations.ServedMajor::live)
                        .thenComparing(place -> place.location().length()))
                .stream()
                .toList();
    }
}
