package dev.forewarn.engine.wording;

/** Cuts a text to fit a message. */
public final class Excerpt {

    private Excerpt() {}

    /** The text, or its first {@code longest} characters and an ellipsis. No surrogate pair is split. */
    public static String of(String text, int longest) {
        if (text.length() <= longest) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(longest)) ? longest - 1 : longest) + "…";
    }
}
