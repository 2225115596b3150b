package dev.forewarn.migration.claim;

import dev.forewarn.events.ReaderEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.migration.deprecation.Deprecations;
import dev.forewarn.migration.directory.Names;
import dev.forewarn.migration.directory.TheDirectory;
import dev.forewarn.migration.read.Readers;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.tally.Tally;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.Repeater;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Applies the claims to readers that were seen before them. It runs after each new claim, and every minute, for a read
 * that crossed one.
 */
@Component
class ClaimSweep extends Repeater {
    private final TheDirectory directory;
    private final Tally tally;
    private final Readers readers;
    private final Deprecations deprecations;
    private final Decisions decisions;

    ClaimSweep(TheDirectory directory, Tally tally, Readers readers, Deprecations deprecations, Decisions decisions) {
        super("claims", Duration.ofMinutes(1));
        this.directory = directory;
        this.tally = tally;
        this.readers = readers;
        this.deprecations = deprecations;
        this.decisions = decisions;
    }

    @Override
    protected void run() {
        Names names = directory.names();
        Sweep.each(tally.unclaimed(), reader -> {
            ConsumerId unclaimed = reader.consumer();
            ConsumerId claimed = names.whoIs(unclaimed.name()).orElse(null);
            if (!unclaimed.equals(claimed)) {
                deprecations.change(
                        Actor.SYSTEM, reader.contract(), readership -> settle(readership, unclaimed, claimed));
                readers.forget(reader.contract(), unclaimed);
            }
        });
    }

    /** @param claimed none where it is ignored */
    private void settle(Readership readership, ConsumerId unclaimed, @Nullable ConsumerId claimed) {
        if (claimed == null) {
            readership
                    .majors()
                    .numbers()
                    .forEach(major ->
                            readership.remove(unclaimed, major, ReaderEvent.Departure.IGNORED, null, decisions.now()));
        } else if (readership.roster().everyone().contains(unclaimed)) {
            readership.rename(unclaimed, claimed);
            readers.follow(readership, unclaimed, claimed);
        }
    }
}
