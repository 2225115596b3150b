package dev.forewarn.migration.deprecation;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.forewarn.events.Blocker;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.lifecycle.notice.TimeExtension;
import dev.forewarn.migration.readership.LastReads;
import dev.forewarn.migration.readership.MajorOrField;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.migration.store.ReadStore;
import dev.forewarn.migration.store.SourceReports;
import dev.forewarn.migration.store.SourceStatus;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import dev.forewarn.platform.web.ReasonRequest;
import dev.forewarn.platform.web.SunsetHeaders;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Size;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/deprecations")
@Tag(name = "Deprecations")
class DeprecationController {
    private final DeprecationActions desk;
    private final DeprecationList list;
    private final Deprecations deprecations;
    private final Readerships readerships;
    private final ReadStore readStore;
    private final SourceReports sources;
    private final Decisions decisions;
    private final PeerServices peers;

    DeprecationController(
            DeprecationActions desk,
            DeprecationList list,
            Deprecations deprecations,
            Readerships readerships,
            ReadStore readStore,
            SourceReports sources,
            Decisions decisions,
            PeerServices peers) {
        this.desk = desk;
        this.list = list;
        this.deprecations = deprecations;
        this.readerships = readerships;
        this.readStore = readStore;
        this.sources = sources;
        this.decisions = decisions;
        this.peers = peers;
    }

    /** @param whenReady has it retire by itself, from the sunset on, once nobody remains */
    record RetireRequest(
            @Size(max = GateRequest.MOST_TEXT) @Nullable String reason, boolean override, boolean whenReady) {}

    /** Gives {@code sunset} or {@code by}. */
    @JsonIgnoreProperties("override")
    record PostponeRequest(
            @Nullable Instant sunset,
            @Nullable Duration by,
            @Size(max = GateRequest.MOST_TEXT) @Nullable String reason) {}

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Announce the end of a major, or of one of its fields")
    DeprecationResponse deprecate(Caller caller, @Valid @RequestBody DeprecationActions.DeprecationRequest body) {
        return show(desk.announce(caller, body));
    }

    @GetMapping
    @Operation(summary = "List deprecations, oldest first")
    Page<DeprecationResponse> listDeprecations(
            Caller caller, @ParameterObject DeprecationList.Query query, @ParameterObject Paging paging) {
        peers.catchUp(query.contract());
        return list.page(caller, query, paging).map(id -> show(id, deprecations::knownBlockers));
    }

    @GetMapping("/{id}")
    @Operation(summary = "Show a deprecation, with who remains and what blocks its retirement")
    ResponseEntity<DeprecationResponse> getDeprecation(Caller caller, @PathVariable DeprecationId id) {
        peers.catchUp(deprecations.contractOf(id, caller));
        DeprecationResponse shown = show(id);
        boolean majorEnds = shown.field() == null && shown.state() != Deprecation.State.CANCELLED;
        return ResponseEntity.ok()
                .headers(
                        majorEnds
                                ? SunsetHeaders.of(
                                        shown.contract(), shown.announcedAt(), shown.sunset(), shown.successor())
                                : new HttpHeaders())
                .body(shown);
    }

    @PostMapping("/{id}/retire")
    @Operation(summary = "Retire it. A closed gate answers 409 with its blockers.")
    DeprecationResponse retire(
            Caller caller,
            @PathVariable DeprecationId id,
            @Valid @RequestBody(required = false) @Nullable RetireRequest body) {
        RetireRequest request = requireNonNullElse(body, new RetireRequest(null, false, false));
        GateRequest gateRequest = GateRequest.of(caller, request.reason(), request.override());
        if (request.whenReady()) {
            gateRequest.requirePlain();
            desk.retireWhenReady(caller, id);
        } else {
            desk.retire(caller, id, gateRequest);
        }
        return show(id);
    }

    @PostMapping("/{id}/postpone")
    @Operation(summary = "Move the sunset later: to a date, or by a period")
    DeprecationResponse postpone(
            Caller caller,
            @PathVariable DeprecationId id,
            @Valid @RequestBody(required = false) @Nullable PostponeRequest body) {
        PostponeRequest request = requireNonNullElse(body, new PostponeRequest(null, null, null));
        desk.postpone(
                caller,
                id,
                new TimeExtension("sunset", request.sunset(), request.by()),
                GateRequest.written(request.reason()));
        return show(id);
    }

    @PostMapping("/{id}/cancel")
    @Operation(summary = "Cancel a deprecation")
    DeprecationResponse cancel(
            Caller caller,
            @PathVariable DeprecationId id,
            @Valid @RequestBody(required = false) @Nullable ReasonRequest body) {
        desk.cancel(caller, id, ReasonRequest.reasonIn(body));
        return show(id);
    }

    @PostMapping("/{id}/reinstate")
    @Operation(summary = "Undo a retirement, with a reason")
    DeprecationResponse reinstate(
            Caller caller,
            @PathVariable DeprecationId id,
            @Valid @RequestBody(required = false) @Nullable ReasonRequest body) {
        desk.reinstate(caller, id, ReasonRequest.reasonIn(body));
        return show(id);
    }

    private DeprecationResponse show(DeprecationId id) {
        return show(id, deprecations::blockers);
    }

    private DeprecationResponse show(DeprecationId id, BiFunction<Readership, Deprecation, List<Blocker>> gate) {
        MajorOrField target = deprecations.ask(id, Deprecation::target);
        Map<ConsumerId, LastReads> sightings = readStore.lastReadsOf(target.contract(), target.major());
        List<SourceStatus> reports = sources.on(target.contract());
        return decisions.consider(() -> {
            Readership readership = readerships.load(target.contract());
            Deprecation deprecation = deprecations.load(id);
            List<Blocker> blockers = deprecation.state() == Deprecation.State.ANNOUNCED
                    ? gate.apply(readership, deprecation)
                    : List.of();
            return DeprecationResponse.of(readership, deprecation, blockers, sightings, reports, decisions.now());
        });
    }
}
