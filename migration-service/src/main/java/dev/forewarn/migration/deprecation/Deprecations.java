package dev.forewarn.migration.deprecation;

import dev.forewarn.events.Blocker;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.gate.Timeline;
import dev.forewarn.lifecycle.notice.LatecomerPolicy;
import dev.forewarn.migration.deprecation.DeprecationFact.DeprecationAnnounced;
import dev.forewarn.migration.directory.DirectoryRepository;
import dev.forewarn.migration.directory.DirectorySnapshot;
import dev.forewarn.migration.readership.MajorOrField;
import dev.forewarn.migration.readership.MajorOutline;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.platform.decision.Aggregates;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.messaging.PeerServices;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** All deprecations, and the means to keep the open ones in step with who remains. */
@Component
public class Deprecations {
    private final Aggregates<Deprecation> deprecations;

    private final DirectoryRepository directory;
    private final Decisions decisions;
    private final PeerServices peers;

    Deprecations(DirectoryRepository directory, Decisions decisions, PeerServices peers) {
        this.deprecations = decisions.aggregates("deprecation", Deprecation.class, Deprecation::new);

        this.directory = directory;
        this.decisions = decisions;
        this.peers = peers;
    }

    /** Makes the notices of the open deprecations match who remains. Whoever has turned up since the announcement is a latecomer. */
    public void reconcileNotices(Readership readership) {
        openOn(readership)
                .forEach(deprecation -> deprecation.reconcileNotices(
                        readership, names(), LatecomerPolicy.Cause.CONSUMER, decisions.now()));
    }

    public List<Deprecation> openOn(Readership readership) {
        return readership.deprecations().stream()
                .map(this::load)
                .filter(Deprecation::open)
                .toList();
    }

    public Deprecation announce(Readership readership, DeprecationDraft announcement) {
        MajorOrField target = announcement.target();
        MajorOutline outline = readership.majors().outline(target.major()).orElseThrow();
        Instant now = decisions.now();
        Timeline timeline = SunsetPolicy.timelineOf(
                announcement, outline, readership.remaining(target).size(), now);
        DeprecationId id = readership.list(target);
        Deprecation deprecation = load(id);
        deprecation.announce(new DeprecationAnnounced(
                id,
                target,
                announcement.replacement(),
                timeline,
                outline.terms(),
                announcement.findings(),
                readership.roster().subscribers(target.major()),
                announcement.autoRetire(),
                announcement.reason(),
                announcement.promises(),
                readership.dormant(target)));
        deprecation.reconcileNotices(readership, names(), LatecomerPolicy.Cause.OWNER, now);
        return deprecation;
    }

    public void cancel(Readership readership, Deprecation deprecation, @Nullable String reason) {
        deprecation.cancel(readership.owner(), reason, decisions.now());
        readership.unlist(deprecation.target());
    }

    /** Ends a field's deprecation because a new version has lifted its flag, even if the field was retired meanwhile. */
    public void lift(Readership readership, MajorOrField field, String reason) {
        readership.deprecationOf(field).map(this::load).ifPresent(deprecation -> {
            if (deprecation.state() != Deprecation.State.ANNOUNCED) {
                readership.noteRetirement(field, null, false);
                deprecation.reinstate(reason);
            }
            cancel(readership, deprecation, reason);
        });
    }

    /** The registry has retired the target. A major takes the deprecations of its fields with it. */
    public void complete(Readership readership, MajorOrField target, Instant at, boolean inPlace) {
        if (target.field() != null && readership.deprecationOf(target).isEmpty()) {
            return; // It was lifted while the registry's confirmation was on its way.
        }
        readership.noteRetirement(target, at, inPlace);
        for (Deprecation deprecation : openOn(readership)) {
            if (deprecation.target().equals(target)) {
                deprecation.complete(readership.owner(), inPlace, decisions.now());
            } else if (deprecation.target().wholeMajor().equals(target)) {
                cancel(readership, deprecation, "Its major was retired");
            }
        }
    }

    public void noteDecline(DeprecationId id) {
        load(id).noteDecline();
    }

    public Deprecation load(DeprecationId id) {
        return deprecations.load(id);
    }

    public <R> R ask(DeprecationId id, Function<Deprecation, R> question) {
        return deprecations.ask(id, question).orElseThrow(() -> Refusal.notFound("deprecation", id));
    }

    /** A deprecation of a contract that the caller may not see does not exist, as far as it can tell. */
    public ContractId contractOf(DeprecationId id, Caller caller) {
        return Optional.of(ask(id, Deprecation::contract))
                .filter(caller::sees)
                .orElseThrow(() -> Refusal.notFound("deprecation", id));
    }

    /** The gate, which also stays shut while this service may lack a subscription or an answer (P11). */
    List<Blocker> blockers(Readership readership, Deprecation deprecation) {
        return blockers(readership, deprecation, peers.lag(readership.id()));
    }

    /** The same for a list, which does not wait for the other services and so opens no gate. */
    List<Blocker> knownBlockers(Readership readership, Deprecation deprecation) {
        return blockers(readership, deprecation, peers.knownLag(readership.id()));
    }

    <R> List<R> changedBy(List<LoggedEvent> events, Function<Deprecation, R> question) {
        return deprecations.changedBy(events, question);
    }

    private List<Blocker> blockers(Readership readership, Deprecation deprecation, List<Blocker> lag) {
        return new RetirementGate(readership, deprecation, decisions.now()).blockers(lag);
    }

    /** Most decisions give no notice, and need not read the directory. */
    private Supplier<DirectorySnapshot> names() {
        return SingletonSupplier.of(directory::names)::obtain;
    }
}
