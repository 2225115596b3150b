package dev.forewarn.migration.readership;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.Instants;
import dev.forewarn.lifecycle.consumer.ConsumerRoster;
import dev.forewarn.model.FieldNames;
import dev.forewarn.model.FieldPath;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What one consumer's reads of one major show.
 *
 * @param claimedByOwner whether the reads may be those of a reader that the contract's owner has claimed
 */
record ReadEvidence(
        MajorOrField major,
        ConsumerId consumer,
        LastReads lastReads,
        ReadWindows windows,
        KnownMajors majors,
        Departures departures,
        boolean claimedByOwner) {

    /** What the reads amount to, without those that are too old or were cleared. None where that leaves nothing. */
    ConsumerRoster.@Nullable Observed counted() {
        return observed(windows::counts);
    }

    /** What it used to read, for a reader that no longer counts. None once that too is forgotten, or was cleared. */
    ConsumerRoster.@Nullable Dormant dormant() {
        ConsumerRoster.Observed past = majors.live(major.major()) ? observed(windows::remembered) : null;
        return past == null ? null : new ConsumerRoster.Dormant(past, lastReads.last());
    }

    boolean readAfter(MajorOrField target, @Nullable Instant time) {
        return lastReadOf(target).isAfter(Instants.later(time, windows.horizon()));
    }

    /** Only a read that names a field, or something in it, shows that the field is still needed. */
    Instant lastReadOf(MajorOrField target) {
        if (target.field() == null) {
            return lastReads.last();
        }
        FieldPath field = FieldPath.parse(target.field());
        FieldNames names = majors.fieldNames(target.major());
        return lastReads.fields().entrySet().stream()
                .filter(read -> names.liesIn(read.getKey(), field))
                .map(Map.Entry::getValue)
                .reduce(Instant.EPOCH, Instants::later);
    }

    private ConsumerRoster.@Nullable Observed observed(BiPredicate<String, Instant> recentEnough) {
        Instant left =
                departures.of(consumer, major).map(Departures.Departure::at).orElse(Instant.EPOCH);
        List<String> fields = new ArrayList<>();
        lastReads.parts().forEach((field, at) -> {
            if (at.isAfter(left) && recentEnough.test(field, at)) {
                fields.add(field);
            }
        });
        if (fields.isEmpty()) {
            return null;
        }
        boolean unknown = fields.remove(ReadWindows.UNNAMED);
        ConsumerRoster.Observed observed =
                new ConsumerRoster.Observed(fields.stream().sorted().toList(), unknown);
        return claimedByOwner ? observed.neverNarrowed() : observed;
    }
}
