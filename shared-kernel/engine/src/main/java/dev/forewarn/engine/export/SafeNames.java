package dev.forewarn.engine.export;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes unique names of letters, digits and underscores, for formats that allow no others. */
final class SafeNames {

    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_]\\w*");

    private final Set<String> taken = new HashSet<>();

    static boolean isPlain(String name) {
        return PLAIN.matcher(name).matches();
    }

    static String plain(String name) {
        String letters = Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("\\W+", "_");
        return isPlain(letters) ? letters : "_" + letters;
    }

    /** Returns a plain name that this instance has not returned before. */
    String fresh(String name) {
        String plain = plain(name);
        String fresh = plain;
        for (int number = taken.size(); !taken.add(fresh); number++) {
            fresh = plain + "_" + number;
        }
        return fresh;
    }
}
