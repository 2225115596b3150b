package dev.forewarn.migration.deprecation;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.lifecycle.notice.TimeExtension;
import dev.forewarn.migration.readership.Locations;
import dev.forewarn.migration.readership.MajorOrField;
import dev.forewarn.migration.readership.MajorOutline;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.model.FieldPath;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What an owner does with a deprecation.  */
@Component
class DeprecationActions {
    private final ReadershipChanges changes;
    private final Deprecations deprecations;
    private final ReinstatementPolicy reinstatement;
    private final Decisions decisions;
    private final PeerServices peers;

    DeprecationActions(
            ReadershipChanges changes,
            Readerships readerships,
            Deprecations deprecations,
            Locations locations,
            Decisions decisions,
            PeerServices peers) {
        this.changes = changes;
        this.deprecations = deprecations;
        this.reinstatement = new ReinstatementPolicy(readerships, locations);
        this.decisions = decisions;
        this.peers = peers;
    }

    /** @param autoRetire whether it retires by itself from the sunset on; a field does unless told otherwise */
    record DeprecationRequest(
            @NotNull ContractId contract,
            @NotNull Integer major,
            @Nullable String field,
            @Nullable String replacement,
            @Nullable Instant sunset,
            @Nullable Boolean autoRetire,
            @Size(max = GateRequest.MOST_TEXT) @Nullable String reason) {}

    DeprecationId announce(Caller caller, DeprecationRequest request) {
        return changes.byOwner(
                caller,
                request.contract(),
                "deprecate a part of " + request.contract(),
                DeprecationId.class,
                readership -> {
                    DeprecationDraft announcement = announcementOf(readership, request);
                    MajorOrField target = announcement.target();
                    if (!readership.majors().live(target.major())
                            || readership.majors().retirement(target).isPresent()) {
                        throw Refusal.conflict("already-retired", target + " is retired already.");
                    }
                    readership.deprecationOf(target).ifPresent(open -> {
                        throw Refusal.conflict(
                                        "already-deprecated",
                                        "%s is deprecated already. Postpone or cancel %s.".formatted(target, open))
                                .with("deprecation", open);
                    });
                    return deprecations.announce(readership, announcement).id();
                });
    }

    void retire(Caller caller, DeprecationId id, GateRequest gateRequest) {
        asOwner(caller, id, "retire", (readership, deprecation) -> {
            deprecation.require(Deprecation.State.ANNOUNCED, "retired");
            peers.requireKafka();
            deprecations.reconcileNotices(readership); // The gate judges by the notices.

            deprecation.retire(
                    readership, deprecations.blockers(readership, deprecation), gateRequest, decisions.now());
        });
    }

    void retireWhenReady(Caller caller, DeprecationId id, GateRequest request) {
        request.requirePlain();
        asOwner(caller, id, "retire", (readership, deprecation) -> {
            deprecation.require(Deprecation.State.ANNOUNCED, "retired");
            deprecation.scheduleRetirement();
            retireIfDue(readership, deprecation);
        });
    }

    /** What happens by itself waits for the sunset, and for a gate that takes no reason. */
    private boolean due(Readership readership, Deprecation deprecation) {
        return deprecation.state() == Deprecation.State.ANNOUNCED
                && deprecation.autoRetire()
                && deprecation.timeline().sunsetPassed(decisions.now())
                && deprecations.knownBlockers(readership, deprecation).isEmpty()
                && deprecations.blockers(readership, deprecation).isEmpty();
    }

    void retireIfDue(Readership readership, Deprecation deprecation) {
        if (due(readership, deprecation)) {
            deprecation.retire(readership, List.of(), GateRequest.PLAIN, decisions.now());
        }
    }

    void postpone(Caller caller, DeprecationId id, TimeExtension extension, @Nullable String reason) {
        asOwner(
                caller,
                id,
                "postpone the end of",
                (readership, deprecation) -> deprecation.postpone(
                        extension.from(deprecation.timeline().sunset()), reason, decisions.now()));
    }

    void cancel(Caller caller, DeprecationId id, @Nullable String reason) {
        asOwner(caller, id, "cancel the end of", (readership, deprecation) -> {
            deprecation.require(Deprecation.State.ANNOUNCED, "cancelled");
            deprecations.cancel(readership, deprecation, reason);
        });
    }

    void reinstate(Caller caller, DeprecationId id, @Nullable String reason) {
        // Another team may have taken the place a moment ago.
        peers.catchUp();
        asOwner(caller, id, "reinstate", (readership, deprecation) -> {
            deprecation.require(Deprecation.State.RETIRED, "reinstated");
            if (reason == null) {
                throw Refusal.invalid("reason-required", "Undoing a retirement needs a reason.");
            }
            reinstatement.requireAllowed(caller, readership, deprecation.target());
            readership.noteRetirement(deprecation.target(), null, false);
            deprecation.reinstate(reason);
        });
    }

    private static DeprecationDraft announcementOf(Readership readership, DeprecationRequest request) {
        MajorOrField major = new MajorOrField(request.contract(), request.major(), null);
        MajorOutline outline = readership.outlineOf(request.major());
        String field = request.field() == null ? null : outline.fieldNamed(request.field(), major);
        String replacement = request.replacement() == null ? null : outline.fieldNamed(request.replacement(), major);
        if (replacement != null && (field == null || FieldPath.parse(field).contains(FieldPath.parse(replacement)))) {
            throw Refusal.invalid(
                    "invalid-input",
                    "'replacement' names the field that takes over from 'field', and must lie outside it.");
        }
        return new DeprecationDraft(
                new MajorOrField(request.contract(), request.major(), field),
                replacement,
                request.sunset(),
                requireNonNullElse(request.autoRetire(), field != null),
                GateRequest.written(request.reason()),
                List.of(),
                List.of());
    }

    private void asOwner(Caller caller, DeprecationId id, String verb, BiConsumer<Readership, Deprecation> action) {
        ContractId contract = deprecations.contractOf(id, caller);
        changes.byOwner(
                caller,
                contract,
                verb + " a part of " + contract,
                readership -> action.accept(readership, deprecations.load(id)));
    }
}
