package dev.forewarn.migration.read;

import dev.forewarn.events.id.Sha256;
import java.util.regex.Pattern;

/** Turns the names that other systems give their readers into names that a consumer can have. */
public final class ReaderNames {
    private static final int LONGEST = 250;
    private static final int HASH_LENGTH = 8;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]");

    private ReaderNames() {}

    /** A name that is blank, too long or not on one line is cut to fit, and a hash keeps it apart from others. */
    public static String fitted(String name) {
        String printable = UNPRINTABLE.matcher(name).replaceAll(" ");
        int length = printable.codePointCount(0, printable.length());
        if (printable.equals(name) && !name.isBlank() && length <= LONGEST) {
            return name;
        }
        int kept = printable.offsetByCodePoints(0, Math.min(length, LONGEST - HASH_LENGTH - 1));
        return printable.substring(0, kept) + "~" + Sha256.of(name).substring(0, HASH_LENGTH);
    }
}
