package dev.forewarn.migration.news;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.change.Rule;
import dev.forewarn.events.ContractEvent;
import dev.forewarn.events.Finding;
import dev.forewarn.events.Rollout;
import dev.forewarn.migration.deprecation.Announcement;
import dev.forewarn.migration.readership.Target;
import dev.forewarn.platform.consumer.NoticeGiver;
import java.util.ArrayList;
import java.util.List;

/** The deprecations that a new version starts or lifts. */
final class Announcements {
    private Announcements() {}

    /** A parallel major deprecates the one before it. A flag deprecates its field. */
    static List<Announcement> of(ContractEvent.VersionPublished published) {
        List<Announcement> announcements = new ArrayList<>();
        if (published.succeeds() != null && published.rollout() == Rollout.PARALLEL) {
            List<Finding> breaking = published.findings().stream()
                    .filter(Finding::breaking)
                    .limit(NoticeGiver.MOST_FINDINGS)
                    .map(Finding::shortened)
                    .toList();
            announcements.add(new Announcement(
                    new Target(published.contract(), published.succeeds(), null),
                    null,
                    null,
                    false,
                    null,
                    breaking,
                    requireNonNullElse(published.promises(), List.of())));
        }
        List<Finding> flagged = by(Rule.FIELD_DEPRECATED, published);
        List<Finding> added = by(Rule.FIELD_ADDED, published);
        // One field comes as one goes: that is a rename's dual-emit window.
        String replacement =
                flagged.size() == 1 && added.size() == 1 ? added.get(0).path() : null;
        flagged.forEach(finding -> announcements.add(new Announcement(
                target(published, finding), replacement, null, true, null, List.of(finding), List.of())));
        return announcements;
    }

    static List<Target> liftedBy(ContractEvent.VersionPublished published) {
        return by(Rule.DEPRECATION_LIFTED, published).stream()
                .map(finding -> target(published, finding))
                .toList();
    }

    private static List<Finding> by(Rule rule, ContractEvent.VersionPublished published) {
        return published.findings().stream()
                .filter(finding -> finding.rule().equals(rule.id())
                        && finding.path() != null
                        && published.fields().contains(finding.path()))
                .toList();
    }

    private static Target target(ContractEvent.VersionPublished published, Finding finding) {
        return new Target(published.contract(), published.major(), finding.path());
    }
}
