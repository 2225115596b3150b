package dev.forewarn.migration.deprecation;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.forewarn.events.id.DeprecationId;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.lifecycle.notice.TimeExtension;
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
record DeprecationController(DeprecationActions actions, DeprecationQueries queries) {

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
        return queries.show(actions.announce(caller, body));
    }

    @GetMapping
    @Operation(summary = "List deprecations, oldest first")
    Page<DeprecationResponse> listDeprecations(
            Caller caller, @ParameterObject DeprecationList.Query query, @ParameterObject Paging paging) {
        return queries.page(caller, query, paging);
    }

    @GetMapping("/{id}")
    @Operation(summary = "Show a deprecation, with who remains and what blocks its retirement")
    ResponseEntity<DeprecationResponse> getDeprecation(Caller caller, @PathVariable DeprecationId id) {
        DeprecationResponse shown = queries.get(caller, id);
        boolean majorEnds = shown.field() == null && shown.state() != Deprecation.State.CANCELLED;
        return ResponseEntity.ok()
                .headers(
                        majorEnds
                                ? SunsetHeaders.of(
                                        shown.contract(), shown.announcedAt(), shown.sunset(), shown.successor())
                                : new HttpHeaders())
                .body(shown);
    }

    @GetMapping("/{id}/progress")
    @Operation(summary = "Show how a migration goes: who remained each day, the promised dates, and reads by major")
    MigrationProgress getProgress(Caller caller, @PathVariable DeprecationId id) {
        return queries.progress(caller, id);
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
            actions.retireWhenReady(caller, id, gateRequest);
        } else {
            actions.retire(caller, id, gateRequest);
        }
        return queries.show(id);
    }

    @PostMapping("/{id}/postpone")
    @Operation(summary = "Move the sunset later: to a date, or by a period")
    DeprecationResponse postpone(
            Caller caller,
            @PathVariable DeprecationId id,
            @Valid @RequestBody(required = false) @Nullable PostponeRequest body) {
        PostponeRequest request = requireNonNullElse(body, new PostponeRequest(null, null, null));
        actions.postpone(
                caller,
                id,
                new TimeExtension("sunset", request.sunset(), request.by()),
                GateRequest.written(request.reason()));
        return queries.show(id);
    }

    @PostMapping("/{id}/cancel")
    @Operation(summary = "Cancel a deprecation")
    DeprecationResponse cancel(
            Caller caller,
            @PathVariable DeprecationId id,
            @Valid @RequestBody(required = false) @Nullable ReasonRequest body) {
        actions.cancel(caller, id, ReasonRequest.reasonIn(body));
        return queries.show(id);
    }

    @PostMapping("/{id}/reinstate")
    @Operation(summary = "Undo a retirement, with a reason")
    DeprecationResponse reinstate(
            Caller caller,
            @PathVariable DeprecationId id,
            @Valid @RequestBody(required = false) @Nullable ReasonRequest body) {
        actions.reinstate(caller, id, ReasonRequest.reasonIn(body));
        return queries.show(id);
    }
}
