package dev.forewarn.migration.deprecation;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.access.Actor;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.access.OwnerPolicy;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/**
 * The one way to change a contract in this service. Each change loads its readership, acts on it, and then makes the notices
 * of its deprecations match who remains, all in one decision.
 */
@Component
public class ReadershipChanges {
    private final Readerships readerships;
    private final Deprecations deprecations;
    private final Decisions decisions;
    private final PeerServices peers;

    ReadershipChanges(Readerships readerships, Deprecations deprecations, Decisions decisions, PeerServices peers) {
        this.readerships = readerships;
        this.deprecations = deprecations;
        this.decisions = decisions;
        this.peers = peers;
    }

    /** A change by the owner or an admin (P1). It sees all that the other services know, and they have heard of it when it returns. */
    public <R> R byOwner(Caller caller, ContractId id, String action, Class<R> type, Function<Readership, R> change) {
        return peers.inStep(
                id,
                () -> decisions.decide(caller.actor(), type, () -> {
                    Readership readership = readerships.load(id);
                    OwnerPolicy.requireOwner(caller, id, readership.owner(), action);
                    R result = change.apply(readership);
                    deprecations.reconcileNotices(readership);
                    return result;
                }));
    }

    public void byOwner(Caller caller, ContractId id, String action, Consumer<Readership> change) {
        byOwner(caller, id, action, Boolean.class, readership -> {
            change.accept(readership);
            return true;
        });
    }

    /** A change by Forewarn itself, on an event or a deadline. It waits for no other service. */
    public void bySystem(ContractId id, Consumer<Readership> change) {
        bySystemIfNeeded(id, readership -> {
            change.accept(readership);
            return true;
        });
    }

    /**
     * The same for reads, most of which change nothing and should not pay for reconciling.
     *
     * @param change returns whether it changed anything, which this returns too
     */
    public boolean bySystemIfNeeded(ContractId id, Predicate<Readership> change) {
        return decisions.decide(Actor.SYSTEM, Boolean.class, () -> {
            Readership readership = readerships.load(id);
            boolean changed = change.test(readership);
            if (changed) {
                deprecations.reconcileNotices(readership);
            }
            return changed;
        });
    }
}
