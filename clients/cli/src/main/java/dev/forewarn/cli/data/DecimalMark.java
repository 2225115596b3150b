package dev.forewarn.cli.data;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sign before a number's fraction. The other one may group its thousands, as may a space or an apostrophe. */
enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private final char mark;
    private final Pattern spelling;

    DecimalMark(char mark, char group) {
        this.mark = mark;
        String gap = "[" + group + " '\u2019\u2009]";
        this.spelling = Pattern.compile("[-+\u2212]?(?=[" + mark + "]?\\d)(?:[1-9]\\d{0,2}(?:" + gap + "\\d{2,3})*"
                + "(?<=" + gap + "\\d{3})|\\d*+)(?:[" + mark + "]\\d*+)?(?:[eE][-+]?\\d{1,3})?");
    }

    /** Parses a cell, and returns null if it is no number with this mark. */
    @Nullable
    BigDecimal read(String cell) {
        if (cell.length() > 200 || !spelling.matcher(cell).matches()) {
            return null;
        }
        StringBuilder plain = new StringBuilder(cell.length());
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c == mark || c == '\u2212') {
                plain.append(c == mark ? '.' : '-');
            } else if (Character.isLetterOrDigit(c) || c == '-' || c == '+') {
                plain.append(c);
            }
        }
        return new BigDecimal(plain.toString());
    }

    /** Infers the mark by a majority of the cells that can be read in only one way. Returns null for a tie. */
    static @Nullable DecimalMark shownBy(Stream<String> cells) {
        int lead = cells.mapToInt(cell -> (POINT.read(cell) == null ? 0 : 1) - (COMMA.read(cell) == null ? 0 : 1))
                .sum();
        return lead == 0 ? null : lead > 0 ? POINT : COMMA;
    }
}
