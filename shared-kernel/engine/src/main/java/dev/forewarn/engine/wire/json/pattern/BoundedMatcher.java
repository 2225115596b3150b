package dev.forewarn.engine.wire.json.pattern;

import dev.forewarn.engine.wire.StepBudget;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Matches with the JDK's engine, and stops it when it takes too many steps. */
final class BoundedMatcher {

    private BoundedMatcher() {}

    /** Compiles an ECMA-262 pattern, and rewrites the parts that Java would read differently. */
    static Optional<Pattern> compile(String expression) {
        StringBuilder java = new StringBuilder();
        boolean inClass = false;
        for (int i = 0; i < expression.length(); i++) {
            char c = expression.charAt(i);
            if (c == '\\' && i + 1 < expression.length()) {
                java.append(c).append(expression.charAt(++i));
            } else if (inClass) {
                java.append(c == '[' ? "\\[" : c);
                inClass = c != ']';
            } else {
                java.append(c == '$' ? "\\z" : c);
                inClass = c == '[';
            }
        }
        try {
            return Optional.of(Pattern.compile(java.toString()));
        } catch (PatternSyntaxException e) {
            return Optional.empty();
        }
    }

    /** Whether the pattern is found, or nothing if {@code allowance} runs out first. */
    static Optional<Boolean> finds(Pattern pattern, String text, StepBudget allowance) {
        try {
            return Optional.of(pattern.matcher(new MeteredText(text, allowance)).find());
        } catch (StepBudget.Exhausted | StackOverflowError e) {
            return Optional.empty();
        }
    }

    private record MeteredText(String text, StepBudget allowance) implements CharSequence {
        @Override
        public int length() {
            allowance.spend(1);
            return text.length();
        }

        @Override
        public char charAt(int index) {
            allowance.spend(1);
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
