package dev.forewarn.migration.read;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.migration.directory.TheDirectory;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.migration.tally.ReadSource;
import dev.forewarn.migration.tally.SourceReports;
import dev.forewarn.migration.tally.SourceStatus;
import dev.forewarn.platform.decision.Actor;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.sweep.Sweep;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Tells each contract when a source that it relies on goes silent, and when that is over. */
@Component
@Order(Readers.SWEEP_ORDER)
class SourceWatch implements Sweep {
    private final SourceReports reports;
    private final Readerships readerships;
    private final TheDirectory directory;
    private final Decisions decisions;

    /** What each source's contracts were last told from here. After a start, all are told again. */
    private final Map<String, Boolean> toldStale = new HashMap<>();

    SourceWatch(SourceReports reports, Readerships readerships, TheDirectory directory, Decisions decisions) {
        this.reports = reports;
        this.readerships = readerships;
        this.directory = directory;
        this.decisions = decisions;
    }

    /** Tells whether the source was missed until now. */
    synchronized boolean report(ReadSource source, Collection<ContractId> contracts) {
        reports.report(source, contracts);
        boolean missed = toldStale.getOrDefault(source.name(), false);
        if (missed) {
            tell(source.name(), null);
        }
        return missed;
    }

    synchronized void presume(ReadSource source, Collection<ContractId> contracts) {
        if (reports.presume(source, contracts)) {
            tell(source.name(), SourceStatus.NEVER);
        }
    }

    @Override
    public synchronized void sweep() {
        Sweep.each(reports.expected(), source -> {
            if (!Objects.equals(toldStale.get(source.name()), source.stale())) {
                tell(source.name(), source.stale() ? source.lastReport() : null);
            }
        });
    }

    synchronized void remove(Actor actor, String source, @Nullable String reason) {
        if (reports.expected().stream().noneMatch(status -> status.name().equals(source))) {
            throw Refusal.notFound("source", source);
        }
        decisions.decide(actor, () -> directory.load().recordRemovalOf(source, reason));
        tell(source, null);
        reports.remove(source);
    }

    private void tell(String source, @Nullable Instant silentSince) {
        boolean presumedToo = silentSince == null || silentSince.equals(SourceStatus.NEVER);
        for (ContractId contract : reports.contractsOf(source, presumedToo)) {
            decisions.decide(Actor.SYSTEM, () -> readerships.load(contract).noteSource(source, silentSince));
        }
        toldStale.put(source, silentSince != null);
    }
}
