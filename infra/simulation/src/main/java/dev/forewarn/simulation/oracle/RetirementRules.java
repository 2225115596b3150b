package dev.forewarn.simulation.oracle;

import static dev.forewarn.simulation.oracle.BrokenRuleError.require;

import java.time.Instant;
import java.util.List;
import java.util.Set;

/** Checks that no retirement happens that the rules forbid, but by an override (R6, R7). */
record RetirementRules(OracleState state, OracleDeprecation end, StoredFact request) {

    /** Checks the migration service's request. It knows all reads, and the subscriptions that it must have heard of. */
    void checkRequest(KnownEvents known) {
        Instant now = request.at();
        if (!request.overrides()) {
            require(
                    !now.isBefore(end.announcementStands()),
                    "Something was retired too soon after its announcement",
                    end);
            require(
                    request.givesReason() || state.staleFrom.isAfter(known.swept()),
                    "Something was retired with no reason while a source was stale",
                    end);
            remaining(state.usage.uses(now, known.caughtUp(), now)).forEach(this::requirePassable);
        }
    }

    /** Checks the registry's confirmation. It knows all subscriptions, even those that came after the request. */
    void checkConfirmation(Instant now) {
        if (!request.overrides()) {
            remaining(state.usage.uses(now, now, Instant.MIN)).forEach(this::requirePassable);
        }
    }

    /** A {@code READY} takes a consumer off a field until it names that field in a read. */
    static List<FieldUse> remaining(OracleState state, OracleDeprecation end, Set<FieldUse> uses, Instant now) {
        return uses.stream()
                .filter(use -> use.major() == end.major && use.item().equals(end.item))
                .filter(use -> end.item.equals(VersionShape.WHOLE)
                        || state.notices.to(use.consumer(), end.id).stream()
                                .filter(OracleNotice::ready)
                                .allMatch(notice -> readSince(state, use, notice.answers.lastKey(), now)))
                .toList();
    }

    private static boolean readSince(OracleState state, FieldUse use, Instant time, Instant now) {
        return state.usage
                .reads
                .counting(now)
                .anyMatch(read -> read.consumer().equals(use.consumer())
                        && read.major() == use.major()
                        && read.fields().size() < VersionShape.NAMES.size()
                        && read.fields().contains(use.item())
                        && read.at().isAfter(time)
                        && read.sureFrom().isBefore(now));
    }

    private List<FieldUse> remaining(Set<FieldUse> uses) {
        return remaining(state, end, uses, request.at());
    }

    private void requirePassable(FieldUse use) {
        require(
                request.givesReason() && !request.at().isBefore(end.sunset()),
                "Something was retired under a consumer, before its sunset or with no reason",
                end,
                use);
        require(
                !(end.terms.consent() && state.usage.priorSubscriber(use, end.announcedAt)),
                "A retirement passed a veto",
                end,
                use);
        List<OracleNotice> notices = state.notices.to(use.consumer(), end.id);
        require(
                !state.usage.usedBefore(use, end.announcedAt)
                        || notices.stream().anyMatch(notice -> state.notices.ended(notice, request.at())),
                "Something was retired before a consumer's notice had ended",
                end,
                use,
                notices);
    }
}
