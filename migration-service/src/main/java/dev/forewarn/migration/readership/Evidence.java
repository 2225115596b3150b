package dev.forewarn.migration.readership;

import dev.forewarn.engine.model.FieldNames;
import dev.forewarn.engine.model.FieldPath;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.migration.readership.ReadershipFact.ConsumerReturned;
import dev.forewarn.platform.consumer.Roster;
import dev.forewarn.platform.consumer.Standing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one consumer's reads of one major show.
 *
 * @param horizon reads up to this time are too old to count
 */
record Evidence(
        Target major, ConsumerId consumer, Sighting sighting, Instant horizon, Majors majors, Leavings leavings) {

    /** What the reads amount to, without those that are too old or were cleared. None where that leaves nothing. */
    Roster.@Nullable Observed counted() {
        Instant since = Standing.later(
                leavings.of(consumer, major).map(Leavings.Leaving::at).orElse(null), horizon);
        if (!sighting.last().isAfter(since)) {
            return null;
        }
        List<String> fields = sighting.fields().entrySet().stream()
                .filter(field -> field.getValue().isAfter(since))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        return new Roster.Observed(
                fields, fields.isEmpty() || sighting.unnamed().isAfter(since));
    }

    /** The major and the fields that it said it had left, and has read since. */
    List<ConsumerReturned> returns(TeamId owner) {
        return leavings.within(consumer, major.major()).stream()
                .filter(leaving -> leaving.promised()
                        && majors.retirement(leaving.target()).isEmpty())
                .filter(leaving -> readAfter(leaving.target(), leaving.at()))
                .map(leaving -> new ConsumerReturned(leaving.target(), consumer, owner, lastReadOf(leaving.target())))
                .toList();
    }

    boolean readAfter(Target target, @Nullable Instant time) {
        return lastReadOf(target).isAfter(Standing.later(time, horizon));
    }

    /** Only a read that names a field, or something in it, shows that the field is still needed. */
    Instant lastReadOf(Target target) {
        if (target.field() == null) {
            return sighting.last();
        }
        FieldPath field = FieldPath.parse(target.field());
        FieldNames names = majors.fieldNames(target.major());
        return sighting.fields().entrySet().stream()
                .filter(read -> names.liesIn(read.getKey(), field))
                .map(Map.Entry::getValue)
                .reduce(Instant.EPOCH, Standing::later);
    }
}
