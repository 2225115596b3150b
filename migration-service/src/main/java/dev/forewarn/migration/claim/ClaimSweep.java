package dev.forewarn.migration.claim;

import dev.forewarn.events.ReaderEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.migration.deprecation.ReadershipChanges;
import dev.forewarn.migration.directory.DirectoryRepository;
import dev.forewarn.migration.directory.DirectorySnapshot;
import dev.forewarn.migration.read.ReaderTracker;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.store.ClaimedReads;
import dev.forewarn.migration.store.ReadStore;
import dev.forewarn.migration.store.ReaderKey;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.sweep.PeriodicTask;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/**
 * Applies the claims to readers that were seen before them. It runs after each change of the claims, and every minute,
 * for a read that arrived while a claim was being made.
 */
@Component
class ClaimSweep extends PeriodicTask {
    private final ReadershipChanges changes;
    private final DirectoryRepository directory;
    private final ReadStore readStore;
    private final ClaimedReads claimedReads;
    private final ReaderTracker readers;

    private final Decisions decisions;

    ClaimSweep(
            ReadershipChanges changes,
            DirectoryRepository directory,
            ReadStore readStore,
            ClaimedReads claimedReads,
            ReaderTracker readers,
            Decisions decisions) {
        super("claims", Duration.ofMinutes(1));
        this.changes = changes;
        this.directory = directory;
        this.readStore = readStore;
        this.claimedReads = claimedReads;
        this.readers = readers;

        this.decisions = decisions;
    }

    @Override
    protected void run() {
        DirectorySnapshot names = directory.names();
        Sweep.each(readStore.unclaimed(), reader -> {
            ConsumerId unclaimed = reader.consumer();
            List<ConsumerId> claimants = names.whoIs(unclaimed.name());
            if (!claimants.contains(unclaimed)) {
                change(reader, readership -> takeUnclaimed(readership, unclaimed, claimants));
                readers.forget(reader.contract(), unclaimed);
            }
        });
        Sweep.each(claimedReads.all(), claimed -> {
            List<ConsumerId> claimants = names.whoIs(claimed.reader().consumer().name());
            // With no claim left, a reader keeps its team until it lapses.
            if (claimants.stream().anyMatch(claimant -> claimant.team() != null)) {
                share(claimed, claimants);
            }
        });
    }

    /** @param claimants none where it is ignored */
    private void takeUnclaimed(Readership readership, ConsumerId unclaimed, List<ConsumerId> claimants) {
        List<Integer> majors = readership.majors().numbers().stream()
                .filter(major -> readership.roster().knowsReader(unclaimed, major))
                .toList();
        if (claimants.isEmpty()) {
            majors.forEach(
                    major -> readership.remove(unclaimed, major, ReaderEvent.Departure.IGNORED, null, decisions.now()));
        } else if (!majors.isEmpty()) {
            ConsumerId first = claimants.get(0);
            for (int major : majors) {
                ReaderKey reader = new ReaderKey(readership.id(), major, unclaimed);
                claimedReads.add(
                        List.of(new ClaimedReads.Entry(reader, readStore.lastReadsOf(reader), List.of(first))));
                claimedReads.flush();
                claimedReads.gave(reader, List.of(first));
            }
            readership.rename(unclaimed, first);
            readers.renameReader(readership, unclaimed, first);
        }
    }

    /** Gives a name's past reads to each consumer that lacks them, and takes them from those whose claim has ended. */
    private void share(ClaimedReads.Entry claimed, List<ConsumerId> claimants) {
        ReaderKey reader = claimed.reader();
        List<ConsumerId> holders = new ArrayList<>(claimed.givenTo());
        for (ConsumerId claimant : claimants) {
            if (!holders.contains(claimant)) {
                readStore.copy(reader, claimed.lastReads(), reader.as(claimant));
                change(reader, readership -> {
                    if (readership.owner().equals(claimant.team())) {
                        readership.applyOwnersClaim(claimant, true);
                    }
                    readers.recount(readership, claimant, reader.major());
                });
                holders.add(claimant);
            }
        }
        for (ConsumerId former : claimed.givenTo()) {
            // One that has other reads too stays, as those cannot be told apart from these.
            if (!claimants.contains(former) && claimed.lastReads().covers(readStore.lastReadsOf(reader.as(former)))) {
                change(
                        reader,
                        readership -> readership.remove(
                                former, reader.major(), ReaderEvent.Departure.SETTLED, null, decisions.now()));
                readers.forget(reader.as(former));
                holders.remove(former);
            }
        }
        if (!holders.equals(claimed.givenTo())) {
            claimedReads.gave(reader, holders);
        }
    }

    private void change(ReaderKey reader, Consumer<Readership> change) {
        changes.bySystem(reader.contract(), change);
    }
}
