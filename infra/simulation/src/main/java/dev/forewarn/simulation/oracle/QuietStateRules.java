package dev.forewarn.simulation.oracle;

import static dev.forewarn.simulation.oracle.BrokenRuleError.require;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Checks what must hold once all faults have ended and all messages have arrived. */
public record QuietStateRules(OracleState state, Instant now) {

    /** Each notice that was asked for has arrived, and each consumer that an open change would hurt has one. */
    public void requireAllNotified() {
        state.notices.requireAllArrived();
        Set<FieldUse> uses = uses();
        for (OracleProposal proposal : state.proposals.values()) {
            OracleMajor baseline = state.baselineOf(proposal.shape);
            if (proposal.open && baseline.live && baseline.number() != proposal.shape.major()) {
                uses.stream()
                        .filter(use -> use.major() == baseline.number() && proposal.breaks(use.item()))
                        .forEach(use -> requireOpenNotice(use, proposal.id, true));
            }
        }
        state.deprecations.values().stream()
                .filter(end -> end.state == OracleDeprecation.State.ANNOUNCED)
                .forEach(end -> RetirementRules.remaining(state, end, uses, now)
                        .forEach(use -> requireOpenNotice(use, end.id, false)));
    }

    /** Returns the consumers that certainly remain on a major. */
    public Set<String> remainingOn(OracleMajor major) {
        return uses().stream()
                .filter(use -> use.major() == major.number())
                .map(FieldUse::consumer)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Set<FieldUse> uses() {
        return state.usage.uses(now, now, now);
    }

    private void requireOpenNotice(FieldUse use, String cause, boolean listingIt) {
        List<OracleNotice> notices = state.notices.to(use.consumer(), cause);
        require(
                notices.stream()
                        .anyMatch(notice -> notice.open
                                && notice.consumer.equals(use.consumer())
                                && (!listingIt || notice.told.contains(use.item()))),
                "A consumer that would be hurt has no open notice",
                use,
                cause,
                notices);
    }
}
