package dev.forewarn.engine.wire.json.pattern;

import dev.forewarn.engine.wire.StepBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a shortest string of a language within a range of lengths, spelt as plainly as the language allows. */
record WordSearch(LanguageBuilder languages, StepBudget budget) {
    private static final String PLAINEST = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.";

    private record Prefix(@Nullable Prefix before, int last, int length, RegularLanguage rest, long order) {
        String text() {
            int[] points = new int[length];
            for (Prefix prefix = this; prefix.before != null; prefix = prefix.before) {
                points[prefix.length - 1] = prefix.last;
            }
            return new String(points, 0, length);
        }
    }

    /** A search state. The length is capped at the minimum, since beyond it only the remaining language matters. */
    private record Progress(RegularLanguage rest, long towardsMinimum) {}

    Optional<String> find(RegularLanguage language, long min, long max) {
        List<Integer> alphabet = alphabet(language);
        Map<Progress, Integer> shortest = new HashMap<>();
        // Depth first up to the minimum length, breadth first beyond it.
        Queue<Prefix> queue = new PriorityQueue<>(Comparator.<Prefix>comparingLong(
                        prefix -> prefix.length() < min ? Long.MAX_VALUE - prefix.length() : prefix.length())
                .thenComparingLong(Prefix::order));
        queue.add(new Prefix(null, 0, 0, language, 0));
        long order = 0;
        while (!queue.isEmpty()) {
            Prefix prefix = queue.remove();
            if (prefix.length() >= min && prefix.rest().hasEmptyString) {
                return Optional.of(prefix.text());
            }
            int length = prefix.length() + 1;
            for (int point : length <= max ? alphabet : List.<Integer>of()) {
                RegularLanguage rest = languages.after(prefix.rest(), point);
                Progress progress = new Progress(rest, Math.min(length, min));
                if (rest != languages.nothing && length < shortest.getOrDefault(progress, Integer.MAX_VALUE)) {
                    budget.spend(25);
                    shortest.put(progress, length);
                    queue.add(new Prefix(prefix, point, length, rest, ++order));
                }
            }
        }
        return Optional.empty();
    }

    /** Picks one character from each group that the language treats alike, and never half of a surrogate pair. */
    private List<Integer> alphabet(RegularLanguage language) {
        List<CharSet> sets = charSets(language);
        SortedSet<Integer> edges = new TreeSet<>(List.of(0, Character.MAX_SURROGATE + 1));
        sets.forEach(set -> edges.addAll(set.edges()));
        Map<BitSet, Integer> groups = new LinkedHashMap<>();
        Stream.of(PLAINEST.codePoints().boxed(), IntStream.rangeClosed(' ', '~').boxed(), edges.stream())
                .flatMap(points -> points)
                .filter(point -> point < CharSet.END && Character.getType(point) != Character.SURROGATE)
                .forEach(point -> {
                    budget.spend(1 + sets.size() / 4);
                    BitSet memberships = new BitSet();
                    IntStream.range(0, sets.size())
                            .forEach(i -> memberships.set(i, sets.get(i).contains(point)));
                    groups.putIfAbsent(memberships, point);
                });
        return List.copyOf(groups.values());
    }

    List<CharSet> charSets(RegularLanguage language) {
        List<CharSet> sets = new ArrayList<>();
        Set<RegularLanguage> seen = new HashSet<>();
        Deque<RegularLanguage> queue = new ArrayDeque<>(List.of(language));
        while (!queue.isEmpty()) {
            RegularLanguage next = queue.remove();
            budget.spend(1);
            if (next.shape.operator() == RegularLanguage.Operator.CHARS) {
                sets.add(next.shape.chars());
            }
            next.shape.parts().stream().filter(seen::add).forEach(queue::add);
        }
        return sets;
    }
}
