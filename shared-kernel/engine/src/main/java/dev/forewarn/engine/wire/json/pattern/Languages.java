package dev.forewarn.engine.wire.json.pattern;

import dev.forewarn.engine.wire.Budget;
import dev.forewarn.engine.wire.json.pattern.Language.Operator;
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
final class Languages {
    private final Budget budget;
    private final Map<Language.Shape, Language> made = new HashMap<>();
    final Language nothing;
    final Language emptyString;
    final Language everything;

    Languages(Budget budget) {
        this.budget = budget;
        this.nothing = new Language(-1, new Language.Shape(Operator.ANY, List.of(), CharSet.NONE, 0, 0));
        this.everything = new Language(-2, new Language.Shape(Operator.ALL, List.of(), CharSet.NONE, 0, 0));
        this.emptyString = new Language(-3, new Language.Shape(Operator.EMPTY_STRING, List.of(), CharSet.NONE, 0, 0));
    }

    Language chars(CharSet set) {
        budget.spend(set.edges().size());
        return make(new Language.Shape(Operator.CHARS, List.of(), set, 0, 0));
    }

    Language word(String word) {
        Language rest = emptyString;
        int[] points = word.codePoints().toArray();
        for (int i = points.length - 1; i >= 0; i--) {
            rest = then(chars(CharSet.range(points[i], points[i])), rest);
        }
        return rest;
    }

    Language then(Language first, Language second) {
        if (first == nothing || second == nothing) {
            return nothing;
        }
        if (first == emptyString || second == emptyString) {
            return first == emptyString ? second : first;
        }
        return make(Operator.THEN, List.of(first, second));
    }

    Language repeat(Language body, int min, int max) {
        int least = body.hasEmptyString ? 0 : min;
        return max == 0
                ? emptyString
                : make(new Language.Shape(Operator.REPEAT, List.of(body), CharSet.NONE, least, max));
    }

    Language not(Language language) {
        if (language == nothing || language == everything) {
            return language == nothing ? everything : nothing;
        }
        return language.shape.operator() == Operator.NOT ? language.part(0) : make(Operator.NOT, List.of(language));
    }

    Language any(List<Language> options) {
        return joined(Operator.ANY, options, nothing, everything);
    }

    Language all(List<Language> conditions) {
        return joined(Operator.ALL, conditions, everything, nothing);
    }

    /** What may follow {@code point} in the strings of the language that start with it. */
    Language after(Language language, int point) {
        budget.spend(1);
        Language known = language.derivatives.get(point);
        if (known == null) {
            budget.spend(10);
            known = derive(language, point);
            language.derivatives.put(point, known);
        }
        return known;
    }

    private Language derive(Language language, int point) {
        Language.Shape shape = language.shape;
        return switch (shape.operator()) {
            case CHARS -> shape.chars().contains(point) ? emptyString : nothing;
            case EMPTY_STRING -> nothing;
            case THEN -> {
                Language within = then(after(language.part(0), point), language.part(1));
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
    private Language joined(Operator operator, List<Language> parts, Language neutral, Language absorbing) {
        SortedSet<Language> flat = new TreeSet<>(Comparator.comparingInt(part -> part.id));
        for (Language part : parts) {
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

    private Language make(Operator operator, List<Language> parts) {
        return make(new Language.Shape(operator, parts, CharSet.NONE, 0, 0));
    }

    private Language make(Language.Shape shape) {
        Language known = made.get(shape);
        if (known == null) {
            budget.spend(50);
            known = new Language(made.size(), shape);
            made.put(shape, known);
        }
        return known;
    }
}
