package dev.forewarn.registry.subject;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Pattern;

/** The name of a subject. */
public record SubjectName(@JsonValue String value) {
    /** Holds the settings of all subjects that have none of their own. */
    public static final SubjectName GLOBAL = new SubjectName("__GLOBAL");

    private static final Pattern SHAPE = Pattern.compile("(?=.*\\S)[^\\p{Cc}\\p{Cs}]{1,512}");
    private static final String DEFAULT_CONTEXT = ":.:";

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public SubjectName {}

    /** Checks a name from a request, and drops the prefix of Confluent's default context. */
    public static SubjectName parse(String text) {
        String name = text.startsWith(DEFAULT_CONTEXT) ? text.substring(DEFAULT_CONTEXT.length()) : text;
        if (!allowed(name)) {
            throw ConfluentError.BAD_SUBJECT.because(
                    "%s",
                    name.startsWith(":.")
                            ? "Forewarn has only the default context. Leave the prefix off the subject's name."
                            : "A subject's name has 1 to 512 characters on one line, and is neither __GLOBAL nor *.");
        }
        return new SubjectName(name);
    }

    static boolean allowed(String name) {
        return SHAPE.matcher(name).matches()
                && !name.startsWith(":.")
                && !name.equals("*")
                && !name.equals(GLOBAL.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
