package dev.forewarn.engine.wording;

import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;

/** Finds what a mistyped word was meant to be. */
public final class Spelling {

    private Spelling() {}

    /** "; did you mean 'x'?", or nothing where no candidate is close. */
    public static String suggest(String word, Collection<String> candidates) {
        String best = null;
        int least = Math.min(3, 1 + word.length() / 4) + 1;
        for (String candidate : new TreeSet<>(candidates)) {
            if (Math.abs(candidate.length() - word.length()) < least
                    && word.length() < 100
                    && !candidate.equals(word)) {
                int distance = distance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
                if (distance < least) {
                    least = distance;
                    best = candidate;
                }
            }
        }
        return best == null ? "" : "; did you mean '" + best + "'?";
    }

    /** Edits between two words, where swapping two neighbours is one. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
