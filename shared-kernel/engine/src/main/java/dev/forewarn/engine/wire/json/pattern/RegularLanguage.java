package dev.forewarn.engine.wire.json.pattern;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A set of strings. {@link LanguageBuilder} makes each once, so that equal expressions are the same object. */
final class RegularLanguage {
    enum Operator {
        CHARS,
        EMPTY_STRING,
        THEN,
        REPEAT,
        ANY,
        ALL,
        NOT
    }

    record Shape(Operator operator, List<RegularLanguage> parts, CharSet chars, int min, int max) {}

    final int id;
    final Shape shape;
    final boolean hasEmptyString;
    final Map<Integer, RegularLanguage> derivatives = new HashMap<>(2);

    RegularLanguage(int id, Shape shape) {
        this.id = id;
        this.shape = shape;
        this.hasEmptyString = switch (shape.operator()) {
            case CHARS -> false;
            case EMPTY_STRING -> true;
            case THEN, ALL -> shape.parts().stream().allMatch(part -> part.hasEmptyString);
            case ANY -> shape.parts().stream().anyMatch(part -> part.hasEmptyString);
            case REPEAT -> shape.min() == 0 || part(0).hasEmptyString;
            case NOT -> !part(0).hasEmptyString;
        };
    }

    RegularLanguage part(int index) {
        return shape.parts().get(index);
    }
}
