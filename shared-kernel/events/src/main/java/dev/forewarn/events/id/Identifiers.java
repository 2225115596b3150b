package dev.forewarn.events.id;

import java.util.Arrays;
import java.util.regex.Pattern;

/** How identifiers are checked, made from free text, and derived from their cause. */
final class Identifiers {
    private Identifiers() {}

    static void require(Pattern shape, String value, String what, String rule) {
        if (!shape.matcher(value).matches()) {
            String shown = value.length() > 60 ? value.substring(0, 60) + "…" : value;
            throw new InvalidNameException("'%s' is not a valid %s: %s.".formatted(shown, what, rule));
        }
    }

    /** Turns each run of characters that {@code unwanted} matches into one hyphen. */
    static String slug(String text, String unwanted) {
        return text.strip().replaceAll(unwanted + "+", "-").replaceAll("^[-._:]+|-+$", "");
    }

    static String derived(int length, Object... cause) {
        return Sha256.of(Arrays.toString(cause)).substring(0, length);
    }
}
