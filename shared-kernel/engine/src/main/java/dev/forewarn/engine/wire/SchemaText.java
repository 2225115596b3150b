package dev.forewarn.engine.wire;

/** The checks that a schema's text gets before a recursive parser sees it. */
public final class SchemaText {
    /** This allows a hundred levels of fields, since each takes up to four brackets in Avro. */
    private static final int MAX_BRACKETS = 400;

    private SchemaText() {}

    /** Refuses an empty or too deeply nested text, and returns any other without its byte order mark. */
    public static String screened(String text) {
        String bare = text.startsWith("\uFEFF") ? text.substring(1) : text;
        if (bare.isBlank()) {
            throw new InvalidSchemaException("The schema is empty.", 1, 1);
        }
        int depth = 0;
        for (int i = 0; i < bare.length(); i++) {
            switch (bare.charAt(i)) {
                case '"' -> i = endOfString(bare, i);
                case '{', '[' -> depth++;
                case '}', ']' -> depth--;
                default -> {}
            }
            if (depth > MAX_BRACKETS) {
                throw InvalidSchemaException.at(
                        bare, i, "The schema is nested too deeply: the limit is " + MAX_BRACKETS + " open brackets.");
            }
        }
        return bare;
    }

    private static int endOfString(String text, int start) {
        int i = start + 1;
        while (i < text.length() && text.charAt(i) != '"' && text.charAt(i) != '\n') {
            i += text.charAt(i) == '\\' ? 2 : 1;
        }
        return i;
    }
}
