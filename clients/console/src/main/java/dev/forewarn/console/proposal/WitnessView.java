package dev.forewarn.console.proposal;

import dev.forewarn.client.Comparisons;
import dev.forewarn.client.ContractFiles;
import dev.forewarn.client.Forewarn;
import dev.forewarn.client.RefusedException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record that one version allows and the other cannot take.
 *
 * @param base64 its bytes, for a binary format
 */
record WitnessView(
        String title,
        @Nullable String reason,
        String json,
        @Nullable String base64) {

    /** Returns no witness if the versions have no schemas that can be compared. */
    static List<WitnessView> between(Forewarn api, ContractFiles old, ContractFiles proposed) {
        Comparisons.Comparison comparison;
        try {
            comparison = api.comparisons().compare(old, proposed);
        } catch (RefusedException incomparable) {
            return List.of();
        }
        return Stream.concat(
                        of("New data that today's readers cannot take", comparison.forward()),
                        of("Old data that upgraded readers cannot take", comparison.backward()))
                .toList();
    }

    private static Stream<WitnessView> of(String title, Comparisons.Verdict direction) {
        if (direction.witness() == null) {
            return Stream.empty();
        }
        return Stream.of(new WitnessView(
                title,
                direction.reason(),
                direction.witness().json().toPrettyString(),
                direction.witness().base64()));
    }
}
