package dev.forewarn.benchmarks;

import java.util.Locale;

/** Two times in milliseconds. The first may be at most {@code target} times the second. */
record Ratio(String name, double measured, double baseline, double target) {

    boolean isMet() {
        return measured <= target * baseline;
    }

    String row() {
        return String.format(
                Locale.ROOT,
                "%-42s %9.3f ms / %8.3f ms = %5.2f  (at most %.1f: %s)",
                name,
                measured,
                baseline,
                measured / baseline,
                target,
                isMet() ? "met" : "MISSED");
    }
}
