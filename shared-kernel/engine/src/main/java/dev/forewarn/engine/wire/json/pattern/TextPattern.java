package dev.forewarn.engine.wire.json.pattern;

import dev.forewarn.engine.wire.StepBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression for matching many texts, safe to share between threads. It runs as a finite automaton, in one
 * pass over the text. One that is not regular, or whose automaton is too large, backtracks for a limited number of steps.
 */
public final class TextPattern {
    private static final long BUILDING_STEPS = 1_000_000;
    private static final long BACKTRACKING_STEPS = 1_000_000;
    private static final int ASCII = 128;

    private final String expression;
    private volatile @Nullable Predicate<String> matcher;

    private TextPattern(String expression) {
        this.expression = expression;
    }

    /** Returns nothing if the text is not a regular expression. */
    public static Optional<TextPattern> of(String expression) {
        return PatternCache.isValid(expression) ? Optional.of(new TextPattern(expression)) : Optional.empty();
    }

    /** Whether a part of the text matches. A text on which backtracking runs out of steps does not. */
    public boolean isFoundIn(String text) {
        Predicate<String> built = matcher;
        if (built == null) {
            built = automaton().orElseGet(this::backtracking);
            matcher = built;
        }
        return built.test(text);
    }

    private Predicate<String> backtracking() {
        Optional<Pattern> pattern = BoundedMatcher.compile(expression);
        return text -> pattern.flatMap(java ->
                        BoundedMatcher.finds(java, text, new StepBudget(BACKTRACKING_STEPS + 20L * text.length())))
                .orElse(false);
    }

    private Optional<Predicate<String>> automaton() {
        try {
            StepBudget budget = new StepBudget(BUILDING_STEPS);
            LanguageBuilder languages = new LanguageBuilder(budget);
            RegexTranslation translation = new RegexTranslation(languages, RegexParser.read(expression));
            if (!translation.isExact()) {
                return Optional.empty();
            }
            SortedSet<Integer> edges = new TreeSet<>(List.of(0));
            new WordSearch(languages, budget)
                    .charSets(translation.language())
                    .forEach(set -> edges.addAll(set.edges()));
            edges.remove(CharSet.END);
            return Optional.of(new Automaton(languages, translation.language(), edges));
        } catch (StepBudget.Exhausted | StackOverflowError tooLarge) {
            return Optional.empty();
        }
    }

    /** A deterministic automaton, whose alphabet is the ranges of characters that the expression treats alike. */
    private static final class Automaton implements Predicate<String> {
        private final int[] ranges;
        private final int[] rangeOfAscii = new int[ASCII];
        private final int[] moves;
        private final boolean[] accepting;

        Automaton(LanguageBuilder languages, RegularLanguage start, SortedSet<Integer> edges) {
            ranges = edges.stream().mapToInt(Integer::intValue).toArray();
            Arrays.setAll(rangeOfAscii, this::rangeOf);
            List<RegularLanguage> states = new ArrayList<>(List.of(start));
            Map<RegularLanguage, Integer> numbers = new HashMap<>(Map.of(start, 0));
            IntStream.Builder table = IntStream.builder();
            for (int state = 0; state < states.size(); state++) {
                for (int first : ranges) {
                    table.add(numbers.computeIfAbsent(languages.after(states.get(state), first), next -> {
                        states.add(next);
                        return states.size() - 1;
                    }));
                }
            }
            moves = table.build().toArray();
            accepting = new boolean[states.size()];
            numbers.forEach((language, state) -> accepting[state] = language.hasEmptyString);
        }

        private int rangeOf(int point) {
            int found = Arrays.binarySearch(ranges, point);
            return found >= 0 ? found : -found - 2;
        }

        @Override
        public boolean test(String text) {
            int state = 0;
            for (int at = 0; at < text.length(); ) {
                int point = text.codePointAt(at);
                state = moves[state * ranges.length + (point < ASCII ? rangeOfAscii[point] : rangeOf(point))];
                at += Character.charCount(point);
            }
            return accepting[state];
        }
    }
}
