package dev.forewarn.engine.wire.json.pattern;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The strings in which an expression finds a match. It is built from the right, so that an anchor or a look-ahead is a
 * condition on what remains. What is not regular is taken to match, which gives too many strings and never too few.
 */
final class RegexTranslation {
    private final LanguageBuilder languages;
    private final RegularLanguage language;
    private int guesses;

    /** What may remain of a string, seen from its start and from anywhere later. */
    private record Rest(RegularLanguage atStart, RegularLanguage later) {}

    RegexTranslation(LanguageBuilder languages, Optional<RegexSyntax> syntax) {
        this.languages = languages;
        Rest whole = before(
                syntax.orElse(RegexSyntax.Assertion.CONDITION), new Rest(languages.everything, languages.everything));
        RegularLanguage skipped =
                languages.then(languages.chars(CharSet.ALL), languages.then(languages.everything, whole.later()));
        this.language = languages.any(List.of(whole.atStart(), skipped));
    }

    RegularLanguage language() {
        return language;
    }

    boolean isExact() {
        return guesses == 0;
    }

    private Rest before(RegexSyntax syntax, Rest rest) {
        if (syntax.isPlain()) {
            return consuming(loosely(syntax), rest);
        }
        if (syntax instanceof RegexSyntax.Sequence sequence) {
            Rest result = rest;
            for (int i = sequence.parts().size() - 1; i >= 0; i--) {
                result = before(sequence.parts().get(i), result);
            }
            return result;
        }
        if (syntax instanceof RegexSyntax.Choice choice) {
            return either(choice.options().stream()
                    .map(option -> before(option, rest))
                    .toList());
        }
        if (syntax instanceof RegexSyntax.Repeat repeat && repeat.max() == 1) {
            Rest once = before(repeat.body(), rest);
            return repeat.min() == 1 ? once : either(List.of(once, rest));
        }
        if (syntax instanceof RegexSyntax.Ahead ahead) {
            return lookingAhead(ahead, rest);
        }
        if (syntax == RegexSyntax.Assertion.START) {
            return new Rest(rest.atStart(), languages.nothing);
        }
        if (syntax == RegexSyntax.Assertion.END) {
            return new Rest(onlyEmpty(rest.atStart()), onlyEmpty(rest.later()));
        }
        guesses++;
        return consuming(loosely(syntax), rest);
    }

    private Rest lookingAhead(RegexSyntax.Ahead ahead, Rest rest) {
        int guessed = guesses;
        Rest seen = before(ahead.body(), new Rest(languages.everything, languages.everything));
        if (ahead.negated() && guesses > guessed) {
            return rest;
        }
        UnaryOperator<RegularLanguage> sign = ahead.negated() ? languages::not : UnaryOperator.identity();
        return new Rest(
                languages.all(List.of(sign.apply(seen.atStart()), rest.atStart())),
                languages.all(List.of(sign.apply(seen.later()), rest.later())));
    }

    private Rest consuming(RegularLanguage part, Rest rest) {
        RegularLanguage later = languages.then(part, rest.later());
        if (!part.hasEmptyString || rest.atStart() == rest.later()) {
            return new Rest(later, later);
        }
        RegularLanguage some = languages.all(List.of(part, languages.not(languages.emptyString)));
        return new Rest(languages.any(List.of(rest.atStart(), languages.then(some, rest.later()))), later);
    }

    private Rest either(List<Rest> options) {
        return new Rest(
                languages.any(options.stream().map(Rest::atStart).toList()),
                languages.any(options.stream().map(Rest::later).toList()));
    }

    private RegularLanguage onlyEmpty(RegularLanguage rest) {
        return rest.hasEmptyString ? languages.emptyString : languages.nothing;
    }

    /** The characters that an expression consumes, with its conditions left out. */
    private RegularLanguage loosely(RegexSyntax syntax) {
        if (syntax instanceof RegexSyntax.Chars chars) {
            return languages.chars(chars.set());
        }
        if (syntax instanceof RegexSyntax.Sequence sequence) {
            RegularLanguage result = languages.emptyString;
            for (int i = sequence.parts().size() - 1; i >= 0; i--) {
                result = languages.then(loosely(sequence.parts().get(i)), result);
            }
            return result;
        }
        if (syntax instanceof RegexSyntax.Choice choice) {
            return languages.any(choice.options().stream().map(this::loosely).toList());
        }
        if (syntax instanceof RegexSyntax.Repeat repeat) {
            return languages.repeat(loosely(repeat.body()), repeat.min(), repeat.max());
        }
        return syntax == RegexSyntax.Assertion.BACK_REFERENCE ? languages.everything : languages.emptyString;
    }
}
