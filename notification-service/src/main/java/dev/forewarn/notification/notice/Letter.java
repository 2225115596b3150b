package dev.forewarn.notification.notice;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Finding;
import dev.forewarn.events.NoticeKind;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.id.CauseId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.IncidentId;
import dev.forewarn.platform.consumer.NoticeGiver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a notice says. It never changes.
 *
 * @param cause the proposal or deprecation that it is about
 * @param findings those that touch its consumer
 * @param severity none where it is the usual one for its kind
 * @param incident the one that an alert opens, or that news ends
 */
public record Letter(
        NoticeKind kind,
        ContractId contract,
        @Nullable CauseId cause,
        String title,
        @Nullable Rollout rollout,
        List<Finding> findings,
        boolean latecomer,
        @Nullable Severity severity,
        @Nullable IncidentId incident) {

    public static Letter of(NoticeKind kind, ContractId contract, @Nullable CauseId cause, String title) {
        return new Letter(kind, contract, cause, title, null, List.of(), false, null, null);
    }

    public Letter with(List<Finding> listed) {
        return new Letter(
                kind,
                contract,
                cause,
                title,
                rollout,
                listed.stream().limit(NoticeGiver.MOST_FINDINGS).toList(),
                latecomer,
                severity,
                incident);
    }

    public Letter at(Severity level) {
        return new Letter(kind, contract, cause, title, rollout, findings, latecomer, level, incident);
    }

    public Letter about(IncidentId id) {
        return new Letter(kind, contract, cause, title, rollout, findings, latecomer, severity, id);
    }

    public Severity urgency() {
        return requireNonNullElse(severity, Severity.usualFor(kind));
    }
}
