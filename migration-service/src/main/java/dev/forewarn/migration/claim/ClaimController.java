package dev.forewarn.migration.claim;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.migration.directory.Claim;
import dev.forewarn.migration.directory.DirectoryRepository;
import dev.forewarn.migration.directory.DirectorySnapshot;
import dev.forewarn.migration.store.ClaimedReads;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/claims")
@Tag(name = "Reads")
class ClaimController {
    /** A shorter pattern would take readers that are almost surely another team's. */
    private static final int LEAST_FIXED = 3;

    private final DirectoryRepository directory;
    private final ClaimSweep sweep;
    private final ClaimedReads claimedReads;
    private final Decisions decisions;
    private final PeerServices peers;

    ClaimController(
            DirectoryRepository directory,
            ClaimSweep sweep,
            ClaimedReads claimedReads,
            Decisions decisions,
            PeerServices peers) {
        this.claimedReads = claimedReads;
        this.directory = directory;
        this.sweep = sweep;
        this.decisions = decisions;
        this.peers = peers;
    }

    /**
     * @param pattern a reader's name, in which {@code *} stands for any text
     * @param team the caller's own, if left out
     * @param consumer the one consumer that they all count as; without it, each keeps its own name
     * @param ignore whether those readers are to count for nothing, unless a team claims them (admin)
     */
    record ClaimRequest(
            @NotNull String pattern,
            @Nullable TeamId team,
            @Nullable String consumer,
            boolean ignore,
            @Size(max = GateRequest.MOST_TEXT) @Nullable String reason) {}

    /** @param claims one of each team that gets the reader's notices */
    record Conflict(String reader, List<Claim> claims) {}

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Claim readers by name or pattern, or (admin) ignore them")
    Claim claim(Caller caller, @Valid @RequestBody ClaimRequest body) {
        peers.catchUp();
        TeamId team = teamOf(caller, body);
        Stream.of(body.pattern(), body.consumer()).filter(Objects::nonNull).forEach(ConsumerId::requireValidName);
        if (body.pattern().contains("*") && !caller.admin() && Claim.fixedCharacters(body.pattern()) < LEAST_FIXED) {
            throw Refusal.invalid(
                    "pattern-too-wide", "A pattern needs at least %d characters beside '*'.".formatted(LEAST_FIXED));
        }
        if (body.pattern().chars().filter(character -> character == '*').count() > Claim.MOST_WILDCARDS) {
            throw Refusal.invalid(
                    "pattern-too-wide", "A pattern can have %d '*' at most.".formatted(Claim.MOST_WILDCARDS));
        }
        Claim claim = decisions.decide(
                caller.actor(),
                Claim.class,
                () -> directory
                        .load()
                        .claim(
                                body.pattern(),
                                team,
                                body.consumer(),
                                GateRequest.written(body.reason()),
                                caller.admin()));
        sweep.runNow();
        peers.catchUp();
        return claim;
    }

    @GetMapping
    @Operation(summary = "List claims. One with no team ignores its readers.")
    Page<Claim> listClaims(
            Caller caller, @RequestParam(required = false) @Nullable TeamId team, @ParameterObject Paging paging) {
        TeamId wanted = caller.external() ? caller.team() : team;
        return paging.of(
                directory.names().claims().stream()
                        .filter(claim -> wanted == null || wanted.equals(claim.team()))
                        .toList(),
                Claim::pattern);
    }

    @GetMapping("/conflicts")
    @Operation(summary = "List the readers that several teams claim. An admin's claim of the exact name settles one.")
    Page<Conflict> listClaimConflicts(Caller caller, @ParameterObject Paging paging) {
        DirectorySnapshot names = directory.names();
        List<Conflict> conflicts = claimedReads.all().stream()
                .map(claimed -> claimed.reader().consumer().name())
                .distinct()
                .map(reader -> new Conflict(reader, names.claimsOn(reader)))
                .filter(conflict -> conflict.claims().size() > 1)
                .toList();
        return paging.of(caller.external() ? List.<Conflict>of() : conflicts, Conflict::reader);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Drop a claim. Readers that no other team claims keep their team until they lapse.")
    void dropClaim(Caller caller, @PathVariable String id) {
        decisions.decide(caller.actor(), () -> directory.load().drop(id, caller));
        sweep.runNow();
    }

    private @Nullable TeamId teamOf(Caller caller, ClaimRequest body) {
        if (body.ignore()) {
            caller.requireAdmin("ignore readers");
            if (body.team() != null || body.consumer() != null) {
                throw Refusal.invalid("invalid-input", "Readers that are ignored have no 'team' and no 'consumer'.");
            }
            return null;
        }
        TeamId team = body.team() == null ? caller.team() : body.team();
        if (team == null) {
            throw Refusal.invalid("invalid-input", "Give the 'team' that claims these readers, or 'ignore': true.");
        }
        caller.requireTeam(team, "claim its readers");
        if (caller.external()) {
            caller.requireAdmin("claim readers for an external team");
        }
        if (!directory.names().registered(team)) {
            throw Refusal.invalid("unknown-team", "The team %s is not registered.".formatted(team));
        }
        return team;
    }
}
