package dev.forewarn.engine.read;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.model.Range;
import dev.forewarn.engine.wording.Spelling;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The range in which a Soda check's measure must lie, or must not if {@code negated}. Older files state when the check fails. */
record SodaThreshold(Range range, boolean negated) {

    private static final String OVER = "must_be_greater_than fail_when_less_than_or_equal greater_than";
    private static final String AT_LEAST =
            "must_be_greater_than_or_equal must_be_greater_than_or_equal_to fail_when_less_than greater_than_or_equal";
    private static final String UNDER = "must_be_less_than fail_when_greater_than_or_equal less_than";
    private static final String AT_MOST =
            "must_be_less_than_or_equal must_be_less_than_or_equal_to fail_when_greater_than less_than_or_equal";
    private static final String EXACTLY = "must_be fail_when_is_not";
    private static final String ALL_BUT = "must_not_be fail_when_is";
    private static final String BETWEEN = "must_be_between fail_when_not_between";
    private static final String OUTSIDE = "must_be_not_between fail_when_between";

    /** Returns an unlimited range if the section sets no threshold. */
    static SodaThreshold of(MappingReader section) {
        Range excluded = exactly(section, ALL_BUT).intersect(outside(section));
        return excluded.equals(Range.ALL)
                ? new SodaThreshold(
                        bounds(section).intersect(exactly(section, EXACTLY)).intersect(between(section, BETWEEN)),
                        false)
                : new SodaThreshold(excluded, true);
    }

    static void unknown(MappingReader section, String key) {
        List<String> known =
                List.of(String.join(" ", OVER, AT_LEAST, UNDER, AT_MOST, EXACTLY, ALL_BUT, BETWEEN, OUTSIDE)
                        .split(" "));
        section.context().warn(section.placeOf(key), "unknown key '" + key + "'" + Spelling.suggest(key, known));
    }

    private static Range bounds(MappingReader section) {
        return bound(section, OVER, value -> Range.atLeast(value, true))
                .intersect(bound(section, AT_LEAST, value -> Range.atLeast(value, false)))
                .intersect(bound(section, UNDER, value -> Range.atMost(value, true)))
                .intersect(bound(section, AT_MOST, value -> Range.atMost(value, false)));
    }

    private static Range exactly(MappingReader section, String keys) {
        return bound(section, keys, value -> Range.between(value, value));
    }

    private static Range bound(MappingReader section, String keys, Function<String, Range> range) {
        String value = section.text(keys.split(" "));
        return value == null ? Range.ALL : range.apply(value);
    }

    /** Returns the excluded range. A version 4 mapping names the two allowed sides, so the excluded range lies between them. */
    private static Range outside(MappingReader section) {
        Range named = between(section, OUTSIDE);
        return section.peek("must_be_not_between") instanceof DocumentNode.Mapping
                ? new Range(opposite(named.upper()), opposite(named.lower()))
                : named;
    }

    private static Range.@Nullable Bound opposite(Range.@Nullable Bound bound) {
        return bound == null ? null : new Range.Bound(bound.value(), !bound.exclusive());
    }

    /** A list of the two ends, or in version 4 a mapping of bounds. */
    private static Range between(MappingReader section, String spellings) {
        String[] keys = spellings.split(" ");
        if (section.node(keys) instanceof DocumentNode.Mapping ends) {
            return bounds(section.child(ends));
        }
        List<String> ends = section.texts(keys);
        if (!ends.isEmpty() && ends.size() != 2) {
            section.context().error(section.placeOf(keys), "'" + keys[0] + "' must be a list of two values");
        }
        return ends.size() == 2 ? Range.between(ends.get(0), ends.get(1)) : Range.ALL;
    }
}
