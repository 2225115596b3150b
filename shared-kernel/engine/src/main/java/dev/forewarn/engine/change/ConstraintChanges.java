package dev.forewarn.engine.change;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.model.Constraints;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Range;
import dev.forewarn.engine.model.TypeKind;
import dev.forewarn.model.Decimals;
import dev.forewarn.model.FieldPath;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compares the constraints of two fields. A change counts as narrowing unless it provably allows every old value. */
final class ConstraintChanges {
    private final FindingCollector report;
    private final boolean avro;
    private final PatternInclusion patterns = new PatternInclusion();

    private final Supplier<Boolean> wireAllowsAll;
    private @Nullable Boolean shownWider;

    /** @param wireAllowsAll whether the whole new schema allows all that the old one did; asked at most once */
    ConstraintChanges(FindingCollector report, boolean avro, Supplier<Boolean> wireAllowsAll) {
        this.wireAllowsAll = wireAllowsAll;
        this.report = report;
        this.avro = avro;
    }

    void compare(FieldPath path, Field old, Field current) {
        compare(path, old, current, old.constraints(), current.constraints());
    }

    /** Compares only the constraints that both fields declare. The others were added or dropped along with the type. */
    void compareDeclaredByBoth(FieldPath path, Field old, Field current) {
        compare(
                path,
                old,
                current,
                alsoDeclared(old.constraints(), current.constraints()),
                alsoDeclared(current.constraints(), old.constraints()));
    }

    private static Constraints alsoDeclared(Constraints own, Constraints other) {
        Map<String, String> others = new HashMap<>(own.others());
        others.keySet().retainAll(other.others().keySet());
        return new Constraints(
                other.values() == null ? null : own.values(),
                other.range().equals(Range.ALL) ? Range.ALL : own.range(),
                other.length().equals(Range.ALL) ? Range.ALL : own.length(),
                other.pattern() == null ? null : own.pattern(),
                other.format() == null ? null : own.format(),
                other.multipleOf() == null ? null : own.multipleOf(),
                false,
                false,
                others);
    }

    private void compare(FieldPath path, Field old, Field current, Constraints before, Constraints after) {
        if (before.equals(after)) {
            return;
        }
        values(path, old, before.values(), after.values());
        boolean whole = old.kind() == TypeKind.INTEGER && current.kind() == TypeKind.INTEGER;
        range(path, "range", before.range(), after.range(), whole, ChangeRule.RANGE_NARROWED, ChangeRule.RANGE_WIDENED);
        range(
                path,
                "length",
                before.length(),
                after.length(),
                true,
                ChangeRule.LENGTH_NARROWED,
                ChangeRule.LENGTH_WIDENED);
        pattern(path, before.pattern(), after.pattern());
        if (!Objects.equals(before.format(), after.format())) {
            report.changed(
                    after.format() == null ? ChangeRule.CONSTRAINT_WIDENED : ChangeRule.FORMAT_CHANGED,
                    path,
                    "format",
                    before.format(),
                    after.format());
        }
        multiple(path, before.multipleOf(), after.multipleOf());
        if (before.uniqueItems() != after.uniqueItems()) {
            String message = "the items of " + report.label(path)
                    + (before.uniqueItems() ? " are no longer unique" : " must now be unique");
            report.add(
                    before.uniqueItems() ? ChangeRule.UNIQUENESS_DROPPED : ChangeRule.CONSTRAINT_NARROWED,
                    path,
                    before.uniqueItems(),
                    after.uniqueItems(),
                    message);
        }
        if (before.closed() != after.closed()) {
            String message = report.label(path) + (after.closed() ? " no longer allows" : " now allows")
                    + " undeclared properties";
            report.add(
                    ChangeRule.OPENNESS_CHANGED,
                    path,
                    before.closed() ? "closed" : "open",
                    after.closed() ? "closed" : "open",
                    message);
        }
        others(path, before.others(), after.others());
    }

    private void values(FieldPath path, Field old, @Nullable List<String> before, @Nullable List<String> after) {
        if (Objects.equals(before, after)) {
            return;
        }
        String label = report.label(path);
        String was = joined(before);
        String is = joined(after);
        if (after == null) {
            report.add(ChangeRule.ENUM_WIDENED, path, was, is, label + " is no longer limited to " + brief(before));
            return;
        }
        if (before == null) {
            report.add(ChangeRule.ENUM_NARROWED, path, was, is, label + " is now limited to " + brief(after));
            return;
        }
        List<String> lost = without(before, after);
        List<String> gained = without(after, before);
        if (!lost.isEmpty()) {
            report.add(ChangeRule.ENUM_NARROWED, path, was, is, label + " can no longer be " + brief(lost));
        }
        if (!gained.isEmpty()) {
            ChangeFinding finding =
                    report.add(ChangeRule.ENUM_WIDENED, path, was, is, label + " can now also be " + brief(gained));
            if (avro && !old.notes().containsKey(Field.FALLBACK_VALUE)) {
                report.markOnTheWire(finding);
            }
        }
        if (lost.isEmpty() && gained.isEmpty()) {
            report.add(ChangeRule.ORDER_CHANGED, path, was, is, "the values of " + label + " stand in another order");
        }
    }

    private void range(
            FieldPath path,
            String what,
            Range before,
            Range after,
            boolean whole,
            ChangeRule narrowed,
            ChangeRule widened) {
        if (!before.equals(after)) {
            Range was = whole ? before.ofIntegers() : before;
            Range is = whole ? after.ofIntegers() : after;
            report.changed(
                    is.contains(was) ? (was.contains(is) ? ChangeRule.RESTATED : widened) : narrowed,
                    path,
                    what,
                    before,
                    after);
        }
    }

    private void pattern(FieldPath path, @Nullable String before, @Nullable String after) {
        if (Objects.equals(before, after)) {
            return;
        }
        ChangeRule rule = after == null ? ChangeRule.PATTERN_WIDENED : ChangeRule.PATTERN_NARROWED;
        if (before != null && after != null && patterns.matchesAllOf(after, before)) {
            rule = patterns.matchesAllOf(before, after) ? ChangeRule.RESTATED : ChangeRule.PATTERN_WIDENED;
        }
        report.changed(rule, path, "pattern", before, after);
    }

    private void multiple(FieldPath path, @Nullable BigDecimal before, @Nullable BigDecimal after) {
        String was = before == null ? null : Decimals.canonical(before);
        String is = after == null ? null : Decimals.canonical(after);
        if (!Objects.equals(was, is)) {
            boolean wider = after == null
                    || (before != null
                            && Math.abs(before.scale() - after.scale()) < 1000
                            && before.remainder(after).signum() == 0);
            report.changed(
                    wider ? ChangeRule.CONSTRAINT_WIDENED : ChangeRule.CONSTRAINT_NARROWED,
                    path,
                    "'multipleOf'",
                    was,
                    is);
        }
    }

    private void others(FieldPath path, Map<String, String> before, Map<String, String> after) {
        Set<String> keywords = new TreeSet<>(before.keySet());
        keywords.addAll(after.keySet());
        for (String keyword : keywords) {
            String was = before.get(keyword);
            String is = after.get(keyword);
            if (Objects.equals(was, is)) {
                continue;
            }
            if (keyword.equals("keys")) {
                report.markOnTheWire(report.changed(
                        ChangeRule.TYPE_CHANGED,
                        path,
                        "key type",
                        requireNonNullElse(was, "\"string\""),
                        requireNonNullElse(is, "\"string\"")));
            } else {
                // These keywords describe data. Removing data allows more documents, but still hurts its readers.
                boolean holdsData = keyword.endsWith("Properties") || keyword.endsWith("Items");
                report.changed(
                        is == null || (!holdsData && isShownWider())
                                ? ChangeRule.CONSTRAINT_WIDENED
                                : ChangeRule.CONSTRAINT_NARROWED,
                        path,
                        "'" + keyword + "'",
                        was,
                        is);
            }
        }
    }

    private boolean isShownWider() {
        if (shownWider == null) {
            shownWider = wireAllowsAll.get();
        }
        return shownWider;
    }

    private static List<String> without(List<String> values, List<String> others) {
        Set<String> excluded = new HashSet<>(others);
        return values.stream().filter(value -> !excluded.contains(value)).toList();
    }

    private static @Nullable String joined(@Nullable List<String> values) {
        return values == null ? null : String.join(", ", values);
    }

    private static String brief(@Nullable List<String> values) {
        return FindingCollector.brief(joined(values));
    }
}
