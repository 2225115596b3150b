package dev.forewarn.engine.wire.json.pattern;

import dev.forewarn.engine.wire.StepBudget;
import dev.forewarn.engine.wording.Excerpt;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The regular expressions of one comparison. */
public final class PatternCache {
    private static final long BACKTRACKING_STEPS = 500_000;

    private final StepBudget budget;
    private final LanguageBuilder languages;
    private final Map<String, RegexTranslation> translations = new HashMap<>();
    private final Map<String, Optional<Pattern>> compiled = new HashMap<>();

    public PatternCache(StepBudget budget) {
        this.budget = budget;
        this.languages = new LanguageBuilder(budget);
    }

    public static boolean isValid(String expression) {
        return RegexParser.read(expression).isPresent()
                || BoundedMatcher.compile(expression).isPresent();
    }

    /** Whether the expression is understood in full. Back references, look-behinds and word boundaries are not. */
    public boolean isRegular(String expression) {
        return translation(expression).isExact();
    }

    public boolean matches(String expression, String text) {
        return isRegular(expression) ? accepts(expression, text) : matchesInJava(expression, text);
    }

    /** Matches with the JDK's engine, as an independent check. The automaton is used only if that takes too many steps. */
    public boolean matchesInJava(String expression, String text) {
        StepBudget allowance = new StepBudget(BACKTRACKING_STEPS);
        Optional<Boolean> found = compiled.computeIfAbsent(expression, BoundedMatcher::compile)
                .flatMap(pattern -> BoundedMatcher.finds(pattern, text, allowance));
        budget.spend(1 + (BACKTRACKING_STEPS - allowance.remaining()) / 4);
        if (found.isPresent()) {
            return found.get();
        }
        boolean accepted = accepts(expression, text);
        if (accepted && !isRegular(expression)) {
            workOn(expression);
            budget.spend(Long.MAX_VALUE);
        }
        return accepted;
    }

    /**
     * Finds a string that matches all of {@code wanted}, none of {@code unwanted}, and is not in {@code taken}. An empty
     * result is always certain. A found string is certain only if all the expressions are regular.
     */
    public Optional<String> find(
            List<String> wanted, List<String> unwanted, Collection<String> taken, long min, long max) {
        List<RegularLanguage> conditions = new ArrayList<>();
        wanted.forEach(expression -> conditions.add(translation(expression).language()));
        unwanted.stream()
                .filter(this::isRegular)
                .forEach(expression ->
                        conditions.add(languages.not(translation(expression).language())));
        conditions.add(
                languages.not(languages.any(taken.stream().map(languages::word).toList())));
        Stream.concat(wanted.stream(), unwanted.stream()).findFirst().ifPresent(this::workOn);
        return new WordSearch(languages, budget).find(languages.all(conditions), min, max);
    }

    private boolean accepts(String expression, String text) {
        RegularLanguage rest = translation(expression).language();
        for (int point : text.codePoints().toArray()) {
            rest = languages.after(rest, point);
        }
        return rest.hasEmptyString;
    }

    private RegexTranslation translation(String expression) {
        return translations.computeIfAbsent(expression, text -> {
            budget.spend(10L * text.length());
            return new RegexTranslation(languages, RegexParser.read(text));
        });
    }

    private void workOn(String expression) {
        budget.workOn(describe(expression));
    }

    public static String describe(String expression) {
        return "the pattern " + Excerpt.of(expression, 80);
    }
}
