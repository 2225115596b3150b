package dev.forewarn.simulation.promise;

import dev.forewarn.simulation.oracle.ConsumerNames;
import dev.forewarn.simulation.oracle.StoredFact;
import dev.forewarn.simulation.oracle.VersionShape;
import java.time.Instant;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a notice tells its reader, as the promise oracle sees it. */
final class NoticeText {
    final String id;
    final String cause;
    final Instant servedAt;

    private final boolean ofDeprecation;
    private final boolean saysOldMajorStays;
    private final Set<String> fields = new TreeSet<>();

    String addressee;

    @Nullable
    StoredFact ready;

    NoticeText(StoredFact served) {
        id = served.text("/notice");
        cause = served.text("/letter/cause");
        servedAt = served.at();
        addressee = ConsumerNames.firstNameOf(served.text("/consumer"));
        ofDeprecation = served.text("/letter/kind").equals("DEPRECATION");
        saysOldMajorStays = !ofDeprecation && !"IN_PLACE".equals(served.optional("/letter/rollout"));
        for (JsonNode finding : served.list("/letter/findings")) {
            if (finding.required("rule").asString().equals("location-moved")) {
                fields.addAll(VersionShape.NAMES);
            } else {
                fields.add(VersionShape.fieldAt(finding.path("path").asString("")));
            }
        }
    }

    /** A deprecation's notice is about all that it retires. */
    boolean names(String field) {
        return ofDeprecation || fields.contains(field);
    }

    boolean warnsOfLosing(String field) {
        return names(field) && !saysOldMajorStays;
    }

    /** A read that comes after a deprecation's {@code READY} shows that the consumer was not ready. */
    boolean takenBackBy(RealUse use, Instant readyAt) {
        return ofDeprecation && use.evidence == RealUse.Evidence.READ_OF_FIELDS && use.since.isAfter(readyAt);
    }

    @Override
    public String toString() {
        return "%s to %s of %s on %s%s".formatted(id, addressee, fields, servedAt, ready == null ? "" : ", READY");
    }
}
