package dev.forewarn.engine.document;

/** A position in a file. Lines and columns count from 1. */
public record SourcePosition(String file, int line, int column) {

    public static SourcePosition startOf(String file) {
        return new SourcePosition(file, 1, 1);
    }

    public static SourcePosition at(String file, CharSequence text, int offset) {
        int line = 1;
        int lineStart = 0;
        for (int i = 0; i < Math.min(offset, text.length()); i++) {
            if (text.charAt(i) == '\n') {
                line++;
                lineStart = i + 1;
            }
        }
        return new SourcePosition(file, line, offset - lineStart + 1);
    }
}
