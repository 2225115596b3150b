package dev.forewarn.engine.wire.json.pattern;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A set of code points.
 *
 * @param edges in rising order: the first point inside, the first outside again, and so on
 */
record CharSet(List<Integer> edges) {
    static final int END = Character.MAX_CODE_POINT + 1;
    static final CharSet NONE = new CharSet(List.of());
    static final CharSet ALL = NONE.complement();
    static final CharSet DIGIT = range('0', '9');
    static final CharSet WORD =
            DIGIT.union(range('a', 'z')).union(range('A', 'Z')).union(of("_"));
    static final CharSet SPACE = of("\t\n\u000B\f\r \u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF")
            .union(range(0x2000, 0x200A));
    static final CharSet DOT = of("\n\r\u2028\u2029").complement();

    static CharSet range(int first, int last) {
        return new CharSet(List.of(first, last + 1));
    }

    static CharSet of(String characters) {
        return characters.codePoints().mapToObj(point -> range(point, point)).reduce(NONE, CharSet::union);
    }

    static CharSet where(IntPredicate inside, Iterable<Integer> candidates) {
        List<Integer> edges = new ArrayList<>();
        for (int point : candidates) {
            if ((point < END && inside.test(point)) != (edges.size() % 2 == 1)) {
                edges.add(point);
            }
        }
        return new CharSet(edges);
    }

    boolean contains(int point) {
        int found = Collections.binarySearch(edges, point);
        return (found >= 0 ? found + 1 : -found - 1) % 2 == 1;
    }

    CharSet union(CharSet other) {
        return where(point -> contains(point) || other.contains(point), with(other.edges));
    }

    /** Returns this set with both cases of each ASCII letter in it. */
    CharSet inBothCases() {
        return IntStream.rangeClosed('a', 'z')
                .filter(letter -> contains(letter) || contains(Character.toUpperCase(letter)))
                .mapToObj(letter -> of(Character.toString(letter) + Character.toString(Character.toUpperCase(letter))))
                .reduce(this, CharSet::union);
    }

    CharSet complement() {
        return where(point -> !contains(point), with(List.of(0, END)));
    }

    private SortedSet<Integer> with(List<Integer> more) {
        SortedSet<Integer> all = new TreeSet<>(edges);
        all.addAll(more);
        return all;
    }
}
