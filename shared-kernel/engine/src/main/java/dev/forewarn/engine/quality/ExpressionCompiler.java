package dev.forewarn.engine.quality;

import java.util.regex.Pattern;

/** Compiles an expression as CEL if it starts with {@code cel:}, or if it does not parse as SQL and looks like CEL. */
final class ExpressionCompiler {
    private static final String CEL = "cel:";
    private static final Pattern QUOTED = Pattern.compile("'[^']*+'|\"[^\"]*+\"");
    private static final Pattern LOOKS_LIKE_CEL = Pattern.compile(
            "&&|\\|\\||[?{]|!(?!=)|\\.\\w++\\(|\\w\\[|\\b(?:size|has|int|double|string|type|matches|timestamp|duration)\\(|\\brecord\\.|\\bnow\\b(?! ?\\()");

    private ExpressionCompiler() {}

    static Condition compile(String text, RuleScope scope) {
        if (text.startsWith(CEL)) {
            return CelCondition.compile(text.substring(CEL.length()).strip(), scope);
        }
        try {
            return ExpressionParser.parse(text, scope)::isNotFalse;
        } catch (BadRuleException e) {
            if (LOOKS_LIKE_CEL.matcher(QUOTED.matcher(text).replaceAll("''")).find()) {
                return CelCondition.compile(text, scope);
            }
            throw e;
        }
    }
}
