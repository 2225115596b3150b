package dev.forewarn.engine.wire.json;

import java.util.function.Function;

/** Whether a value satisfies something, where some rules cannot be judged. */
enum ThreeValued {
    NO,
    MAYBE,
    YES;

    static ThreeValued of(boolean holds) {
        return holds ? YES : NO;
    }

    static <T> ThreeValued all(Iterable<T> items, Function<T, ThreeValued> test) {
        ThreeValued all = YES;
        for (T item : items) {
            ThreeValued truth = test.apply(item);
            if (truth == NO) {
                return NO;
            }
            all = truth == MAYBE ? MAYBE : all;
        }
        return all;
    }

    static <T> ThreeValued any(Iterable<T> items, Function<T, ThreeValued> test) {
        return all(items, item -> test.apply(item).is(false)).is(false);
    }

    /** Whether the number of items that pass lies within the range. */
    static <T> ThreeValued count(Iterable<T> items, Function<T, ThreeValued> test, long min, long max) {
        long certain = 0;
        long possible = 0;
        for (T item : items) {
            ThreeValued truth = test.apply(item);
            certain += truth == YES ? 1 : 0;
            possible += truth == NO ? 0 : 1;
        }
        if (possible < min || certain > max) {
            return NO;
        }
        return certain >= min && possible <= max ? YES : MAYBE;
    }

    ThreeValued is(boolean expected) {
        return expected || this == MAYBE ? this : of(this == NO);
    }
}
