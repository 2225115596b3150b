package dev.forewarn.engine.read;

import dev.forewarn.engine.document.DocumentException;
import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.document.ParsedDocuments;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.QualityRule.Form;
import dev.forewarn.engine.model.Range;
import dev.forewarn.model.Decimals;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a rule such as {@code value > 0} into a subject and a range, so that two versions can be compared for strength. */
final class RuleExpressions {
    private static final int LONGEST_COMPARISON = 500;
    private static final Pattern COMPARISON = Pattern.compile("([\\w.()]+) ?(>=|<=|==|=|>|<) ?([-+.\\d][-+.\\deE]*)");
    private static final Pattern BETWEEN = Pattern.compile("(?i)([\\w.()]+) between (\\S+) and (\\S+)");
    private static final Pattern MEMBERSHIP = Pattern.compile("(?is)value in ?[\\[(](.*)[\\])]");

    private RuleExpressions() {}

    static QualityRule parse(String written) {
        String text = written.strip();
        switch (text.toLowerCase(Locale.ROOT)) {
            case "not_null", "not null" -> {
                return QualityRule.none(QualityRule.NULL_VALUES, Map.of());
            }
            case "unique" -> {
                return QualityRule.none(QualityRule.DUPLICATE_VALUES, Map.of());
            }
            default -> {}
        }
        Matcher membership = MEMBERSHIP.matcher(text);
        String values = membership.matches() ? list(membership.group(1)) : null;
        if (values != null) {
            return QualityRule.none(QualityRule.INVALID_VALUES, Map.of(QualityRule.VALID_VALUES, values));
        }
        String line = text.length() > LONGEST_COMPARISON ? "" : text.replaceAll("\\s+", " ");
        Matcher comparison = COMPARISON.matcher(line);
        if (comparison.matches() && Decimals.parse(comparison.group(3)) != null) {
            return QualityRule.of(
                    Form.EXPRESSION, comparison.group(1), Map.of(), range(comparison.group(2), comparison.group(3)));
        }
        Matcher between = BETWEEN.matcher(line);
        if (between.matches() && Decimals.parse(between.group(2)) != null && Decimals.parse(between.group(3)) != null) {
            return QualityRule.of(
                    Form.EXPRESSION, between.group(1), Map.of(), Range.between(between.group(2), between.group(3)));
        }
        return QualityRule.of(Form.EXPRESSION, text, Map.of(), Range.ALL);
    }

    private static Range range(String operator, String number) {
        return switch (operator) {
            case ">", ">=" -> Range.atLeast(number, operator.length() == 1);
            case "<", "<=" -> Range.atMost(number, operator.length() == 1);
            default -> Range.between(number, number);
        };
    }

    /** Parses a list of literals as YAML, and returns it as JSON, or null if it is not such a list. */
    private static @Nullable String list(String items) {
        try {
            List<DocumentNode> roots = ParsedDocuments.parse("", "--- [" + items + "]", 1, 2 + items.length())
                    .roots();
            return roots.size() == 1 ? JsonWriter.canonical(roots.get(0)) : null;
        } catch (DocumentException notLiterals) {
            return null;
        }
    }
}
