package dev.forewarn.engine.wire.json.pattern;

import dev.forewarn.engine.wire.StepBudget;
import dev.forewarn.engine.wire.json.pattern.RegularLanguage.Operator;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Builds languages and their Brzozowski derivatives. A derivative is a state of the deterministic automaton, made only
 * when a search reaches it, so an expression with a huge automaton costs no more than the budget allows.
 */
final class LanguageBuilder {
    private final StepBudget budget;
    private final Map<RegularLanguage.Shape, RegularLanguage> made = new HashMap<>();
    final RegularLanguage nothing;
    final RegularLanguage emptyString;
    final RegularLanguage everything;

    LanguageBuilder(StepBudget budget) {
        this.budget = budget;
        this.nothing = new RegularLanguage(-1, new RegularLanguage.Shape(Operator.ANY, List.of(), CharSet.NONE, 0, 0));
        this.everything =
                new RegularLanguage(-2, new RegularLanguage.Shape(Operator.ALL, List.of(), CharSet.NONE, 0, 0));
        this.emptyString = new RegularLanguage(
                -3, new RegularLanguage.Shape(Operator.EMPTY_STRING, List.of(), CharSet.NONE, 0, 0));
    }

    RegularLanguage chars(CharSet set) {
        budget.spend(set.edges().size());
        return make(new RegularLanguage.Shape(Operator.CHARS, List.of(), set, 0, 0));
    }

    RegularLanguage word(String word) {
        RegularLanguage rest = emptyString;
        int[] points = word.codePoints().toArray();
        for (int i = points.length - 1; i >= 0; i--) {
            rest = then(chars(CharSet.range(points[i], points[i])), rest);
        }
        return rest;
    }

    RegularLanguage then(RegularLanguage first, RegularLanguage second) {
        if (first == nothing || second == nothing) {
            return nothing;
        }
        if (first == emptyString || second == emptyString) {
            return first == emptyString ? second : first;
        }
        return make(Operator.THEN, List.of(first, second));
    }

    RegularLanguage repeat(RegularLanguage body, int min, int max) {
        int least = body.hasEmptyString ? 0 : min;
        return max == 0
                ? emptyString
                : make(new RegularLanguage.Shape(Operator.REPEAT, List.of(body), CharSet.NONE, least, max));
    }

    RegularLanguage not(RegularLanguage language) {
        if (language == nothing || language == everything) {
            return language == nothing ? everything : nothing;
        }
        return language.shape.operator() == Operator.NOT ? language.part(0) : make(Operator.NOT, List.of(language));
    }

    RegularLanguage any(List<RegularLanguage> options) {
        return joined(Operator.ANY, options, nothing, everything);
    }

    RegularLanguage all(List<RegularLanguage> conditions) {
        return joined(Operator.ALL, conditions, everything, nothing);
    }

    /** What may follow {@code point} in the strings of the language that start with it. */
    RegularLanguage after(RegularLanguage language, int point) {
        budget.spend(1);
        RegularLanguage known = language.derivatives.get(point);
        if (known == null) {
            budget.spend(10);
            known = derive(language, point);
            language.derivatives.put(point, known);
        }
        return known;
    }

    private RegularLanguage derive(RegularLanguage language, int point) {
        RegularLanguage.Shape shape = language.shape;
        return switch (shape.operator()) {
            case CHARS -> shape.chars().contains(point) ? emptyString : nothing;
            case EMPTY_STRING -> nothing;
            case THEN -> {
                RegularLanguage within = then(after(language.part(0), point), language.part(1));
                yield language.part(0).hasEmptyString ? any(List.of(within, after(language.part(1), point))) : within;
            }
            case REPEAT -> {
                int max = shape.max() == Integer.MAX_VALUE ? shape.max() : shape.max() - 1;
                yield then(after(language.part(0), point), repeat(language.part(0), Math.max(0, shape.min() - 1), max));
            }
            case ANY ->
                any(shape.parts().stream().map(part -> after(part, point)).toList());
            case ALL ->
                all(shape.parts().stream().map(part -> after(part, point)).toList());
            case NOT -> not(after(language.part(0), point));
        };
    }

    /** Flat, sorted and without repeats: that keeps the number of derivatives finite. */
    private RegularLanguage joined(
            Operator operator, List<RegularLanguage> parts, RegularLanguage neutral, RegularLanguage absorbing) {
        SortedSet<RegularLanguage> flat = new TreeSet<>(Comparator.comparingInt(part -> part.id));
        for (RegularLanguage part : parts) {
            flat.addAll(part.shape.operator() == operator ? part.shape.parts() : List.of(part));
        }
        budget.spend(2L * flat.size());
        if (flat.contains(absorbing)) {
            return absorbing;
        }
        if (flat.size() < 2) {
            return flat.isEmpty() ? neutral : flat.first();
        }
        return make(operator, List.copyOf(flat));
    }

    private RegularLanguage make(Operator operator, List<RegularLanguage> parts) {
        return make(new RegularLanguage.Shape(operator, parts, CharSet.NONE, 0, 0));
    }

    private RegularLanguage make(RegularLanguage.Shape shape) {
        RegularLanguage known = made.get(shape);
        if (known == null) {
            budget.spend(50);
            known = new RegularLanguage(made.size(), shape);
            made.put(shape, known);
        }
        return known;
    }
}
