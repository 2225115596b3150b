package dev.forewarn.migration.claim;

import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.migration.directory.Claim;
import dev.forewarn.migration.directory.ClaimPolicy;
import dev.forewarn.migration.directory.DirectoryRepository;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes and drops claims, and applies them at once to the readers that have been seen. */
@Component
record ClaimActions(DirectoryRepository directory, ClaimSweep sweep, Decisions decisions, PeerServices peers) {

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

    Claim claim(Caller caller, ClaimRequest body) {
        return peers.inStep(null, () -> {
            TeamId team = teamOf(caller, body);
            Stream.of(body.pattern(), body.consumer()).filter(Objects::nonNull).forEach(ConsumerId::requireValidName);
            ClaimPolicy.requireNarrowPattern(body.pattern(), caller.admin());
            String reason = GateRequest.written(body.reason());
            Claim claim = decisions.decide(
                    caller.actor(),
                    Claim.class,
                    () -> directory.load().claim(body.pattern(), team, body.consumer(), reason, caller.admin()));
            sweep.runNow();
            return claim;
        });
    }

    void drop(Caller caller, String id) {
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
