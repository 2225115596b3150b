package dev.forewarn.engine.change;

import dev.forewarn.engine.model.ContractTerms;
import dev.forewarn.model.Periods;
import java.time.Duration;

/**
 * P5: weakening a term, a service level or a quality rule is a breaking change. This compares the terms, after defaults have
 * filled both sides; {@link ServiceLevelChanges} and {@link QualityChanges} compare the rest.
 */
final class TermChanges {

    private TermChanges() {}

    static void compare(FindingCollector report, ContractTerms old, ContractTerms current) {
        period(report, "notice period", old.notice(), current.notice());
        if (!old.externalNotice().equals(old.notice())
                || !current.externalNotice().equals(current.notice())) {
            period(report, "external notice period", old.externalNotice(), current.externalNotice());
        }
        period(report, "deprecation period", old.deprecation(), current.deprecation());
        term(report, "term 'consent'", old.consent(), current.consent(), current.consent());
        term(report, "term 'inPlace'", old.inPlace(), current.inPlace(), !current.inPlace());
        term(
                report,
                "compatibility level",
                old.compatibility(),
                current.compatibility(),
                current.compatibility().isAtLeast(old.compatibility()));
    }

    private static void period(FindingCollector report, String what, Duration before, Duration after) {
        term(report, what, Periods.words(before), Periods.words(after), after.compareTo(before) > 0);
    }

    private static void term(FindingCollector report, String what, Object before, Object after, boolean stronger) {
        if (!before.equals(after)) {
            report.changed(
                    stronger ? ChangeRule.TERM_STRENGTHENED : ChangeRule.TERM_WEAKENED, null, what, before, after);
        }
    }
}
