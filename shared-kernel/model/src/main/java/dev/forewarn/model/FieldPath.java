package dev.forewarn.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way to a model or a field: {@code orders.parcels[].barcode}. The model's name comes first, {@code []} stands for
 * the items of an array and <code>{}</code> for the values of a map. A name that holds a dot, a bracket or a backtick,
 * or has a space at an end, stands in backticks, with its own backticks doubled.
 */
public final class FieldPath implements Comparable<FieldPath> {
    private static final String ITEMS = "[]";
    private static final String VALUES = "{}";
    private static final String SPECIAL = ".[]{}`";

    private final String text;

    private FieldPath(String text) {
        this.text = text;
    }

    public static FieldPath of(String model) {
        return new FieldPath(quoted(model));
    }

    /** @throws IllegalArgumentException if the text is not a path */
    public static FieldPath parse(String text) {
        String source = text.strip();
        StringBuilder path = new StringBuilder();
        int at = 0;
        while (true) {
            int end = endOfName(source, at);
            String name = source.substring(at, end);
            path.append(quoted(
                    name.startsWith("`") ? name.substring(1, name.length() - 1).replace("``", "`") : name));
            for (at = end; source.startsWith(ITEMS, at) || source.startsWith(VALUES, at); at += 2) {
                path.append(source, at, at + 2);
            }
            if (at == source.length()) {
                return new FieldPath(path.toString());
            }
            if (source.charAt(at++) != '.') {
                throw malformed(source);
            }
            path.append('.');
        }
    }

    public FieldPath child(String name) {
        return new FieldPath(text + '.' + quoted(name));
    }

    public FieldPath items() {
        return new FieldPath(text + ITEMS);
    }

    public FieldPath values() {
        return new FieldPath(text + VALUES);
    }

    /** The path of the model that this path starts in. */
    public FieldPath model() {
        return new FieldPath(text.substring(0, endOfName(text, 0)));
    }

    /** This path as people write it where a contract has one model: without the model's name. */
    public String withoutModel() {
        int end = endOfName(text, 0);
        return text.startsWith(".", end) ? text.substring(end + 1) : text;
    }

    /** This path, and each one that it lies inside. */
    public Stream<FieldPath> lineage() {
        List<FieldPath> paths = new ArrayList<>();
        for (int end = endOfName(text, 0);
                end < text.length();
                end = text.charAt(end) == '.' ? endOfName(text, end + 1) : end + 2) {
            paths.add(new FieldPath(text.substring(0, end)));
        }
        paths.add(this);
        return paths.stream();
    }

    /** Whether the paths are the same, or one lies inside the other. */
    public boolean overlaps(FieldPath other) {
        return contains(other) || other.contains(this);
    }

    /** Whether {@code other} is this path or lies inside it. */
    public boolean contains(FieldPath other) {
        return other.text.startsWith(text)
                && (other.text.length() == text.length() || ".[{".indexOf(other.text.charAt(text.length())) >= 0);
    }

    private static int endOfName(String source, int start) {
        int at = start;
        if (source.startsWith("`", start)) {
            at = source.indexOf('`', start + 1);
            while (at >= 0 && source.startsWith("``", at)) {
                at = source.indexOf('`', at + 2);
            }
            at++;
        } else {
            while (at < source.length() && SPECIAL.indexOf(source.charAt(at)) < 0) {
                at++;
            }
        }
        if (at <= start) {
            throw malformed(source);
        }
        return at;
    }

    private static String quoted(String name) {
        boolean plain = !name.isEmpty() && name.strip().length() == name.length();
        for (int i = 0; plain && i < name.length(); i++) {
            plain = SPECIAL.indexOf(name.charAt(i)) < 0;
        }
        return plain ? name : '`' + name.replace("`", "``") + '`';
    }

    private static IllegalArgumentException malformed(String source) {
        return new IllegalArgumentException("'" + source + "' is not a field path: join names with dots, write [] for"
                + " an array's items, and put backticks around a name that holds a dot or a bracket");
    }

    @Override
    public int compareTo(FieldPath other) {
        return text.compareTo(other.text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldPath path && text.equals(path.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
