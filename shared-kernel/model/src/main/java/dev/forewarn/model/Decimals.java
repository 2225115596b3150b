package dev.forewarn.model;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Exact decimals from text, without the cost that a hostile exponent or a very long number could bring. */
public final class Decimals {
    private static final int LONGEST = 400;
    private static final int LARGEST_SCALE = 100_000;
    private static final int LARGEST_PLAIN_SCALE = 40;

    private Decimals() {}

    public static @Nullable BigDecimal parse(String text) {
        if (text.isEmpty() || text.length() > LONGEST || "+-.0123456789".indexOf(text.charAt(0)) < 0) {
            return null;
        }
        try {
            BigDecimal number = new BigDecimal(text);
            return Math.abs((long) number.scale()) > LARGEST_SCALE ? null : number;
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** The one spelling that all equal numbers share. */
    public static String canonical(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return Math.abs(stripped.scale()) > LARGEST_PLAIN_SCALE ? stripped.toString() : stripped.toPlainString();
    }

    /** The canonical spelling of a number, and any other text as it is. */
    public static String canonical(String text) {
        BigDecimal number = parse(text);
        return number == null ? text : canonical(number);
    }
}
