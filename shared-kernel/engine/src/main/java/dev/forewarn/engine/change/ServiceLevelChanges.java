package dev.forewarn.engine.change;

import dev.forewarn.engine.document.Numbers;
import dev.forewarn.engine.model.DailyDeadline;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.FieldPath;
import dev.forewarn.engine.model.Periods;
import dev.forewarn.engine.model.ServiceLevel;
import dev.forewarn.engine.model.Target;
import dev.forewarn.engine.model.VolumeBounds;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares service levels. One whose direction is not known cannot be shown to have improved. */
final class ServiceLevelChanges {
    private static final Set<String> LESS_IS_BETTER = Set.of(
            ServiceLevel.FRESHNESS,
            "processingLatency",
            "frequency",
            "errorRate",
            "error_rate",
            "timeToDetect",
            "timeToNotify",
            "timeToRepair",
            "supportResponseTime",
            "backupInterval",
            "recoveryTime",
            "recoveryPoint");
    private static final Set<String> MORE_IS_BETTER =
            Set.of("availability", "retention", "throughput", "completeness", "accuracy");

    private final Report report;
    private final Set<String> models = new HashSet<>();

    private ServiceLevelChanges(Report report, DataContract old) {
        this.report = report;
        if (old.models().size() > 1) {
            old.models().forEach(model -> models.add(model.name()));
        }
    }

    static void compare(Report report, DataContract old, DataContract current) {
        ServiceLevelChanges changes = new ServiceLevelChanges(report, old);
        List<ServiceLevel> before = old.serviceLevels();
        List<ServiceLevel> after = new ArrayList<>(current.serviceLevels());
        before = changes.pair(before, after, level -> level);
        before = changes.pair(
                before,
                after,
                level -> Arrays.asList(
                        level.name(), level.element(), level.notes().get("driver")));
        before = changes.pair(before, after, level -> Arrays.asList(level.name(), changes.path(level)));
        for (ServiceLevel level : before) {
            String message = report.label(changes.path(level)) + " no longer promises " + Report.brief(level.name())
                    + " of " + shown(level);
            report.add(Rule.SERVICE_LEVEL_DROPPED, changes.path(level), shown(level), null, message);
        }
        for (ServiceLevel level : after) {
            report.changed(Rule.SERVICE_LEVEL_ADDED, changes.path(level), level.name(), null, shown(level));
        }
    }

    /** Compares those with one key, takes them out of {@code after}, and returns the old ones that are left. */
    private List<ServiceLevel> pair(
            List<ServiceLevel> before, List<ServiceLevel> after, Function<ServiceLevel, Object> key) {
        Map<Object, Deque<ServiceLevel>> spare = new LinkedHashMap<>();
        after.forEach(level -> spare.computeIfAbsent(key.apply(level), same -> new ArrayDeque<>())
                .add(level));
        List<ServiceLevel> left = new ArrayList<>();
        for (ServiceLevel old : before) {
            Deque<ServiceLevel> alike = spare.get(key.apply(old));
            if (alike == null || alike.isEmpty()) {
                left.add(old);
            } else {
                compare(old, alike.remove());
            }
        }
        after.clear();
        spare.values().forEach(after::addAll);
        return left;
    }

    private void compare(ServiceLevel old, ServiceLevel current) {
        if (!old.value().equals(current.value())) {
            Rule rule = isBetter(old, current) ? Rule.SERVICE_LEVEL_STRENGTHENED : Rule.SERVICE_LEVEL_WEAKENED;
            report.changed(rule, path(old), old.name(), shown(old), shown(current));
        }
        report.metadata(path(old), "field that measures " + old.name(), old.element(), current.element());
        report.notes(path(old), old.name() + "'s ", old.notes(), current.notes());
    }

    /** A level is measured on a field, but it is a promise about the field's whole model. */
    private @Nullable FieldPath path(ServiceLevel level) {
        String model = level.element() == null ? "" : level.element().split("\\.", 2)[0];
        return models.contains(model) ? FieldPath.of(model) : null;
    }

    private static boolean isBetter(ServiceLevel old, ServiceLevel current) {
        if (current.value().equals(ServiceLevel.UNLIMITED)) {
            return MORE_IS_BETTER.contains(old.name());
        }
        Target was = Target.of(old.name(), old.value());
        Target is = Target.of(current.name(), current.value());
        if (was instanceof DailyDeadline earlier && is instanceof DailyDeadline later) {
            return later.within(earlier);
        }
        if (was instanceof VolumeBounds earlier && is instanceof VolumeBounds later) {
            return later.within(earlier);
        }
        Amount before = Amount.of(old.value());
        Amount after = Amount.of(current.value());
        if (before == null || after == null || !before.unit().equals(after.unit())) {
            return false;
        }
        return (after.number().compareTo(before.number()) < 0 ? LESS_IS_BETTER : MORE_IS_BETTER).contains(old.name());
    }

    private static String shown(ServiceLevel level) {
        return Periods.inWords(level.value());
    }

    private record Amount(BigDecimal number, String unit) {
        static @Nullable Amount of(String value) {
            Duration period = Periods.parse(value);
            if (period != null) {
                return new Amount(BigDecimal.valueOf(period.toMillis()), "ms");
            }
            String digits = value.split("[ %]", 2)[0];
            BigDecimal number = Numbers.parse(digits);
            return number == null ? null : new Amount(number, value.substring(digits.length()));
        }
    }
}
