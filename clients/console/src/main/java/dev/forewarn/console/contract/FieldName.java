package dev.forewarn.console.contract;

import dev.forewarn.client.Contracts;
import java.util.Locale;
import java.util.stream.Stream;

/** A field's path, as consumers may write it: with or without its model, in any case, with or without {@code []}. */
record FieldName(String full, String withoutModel) {

    static FieldName of(Contracts.Model model, Contracts.Field field) {
        String prefix = model.name() + ".";
        String path = field.path();
        return new FieldName(path, path.startsWith(prefix) ? path.substring(prefix.length()) : path);
    }

    boolean is(String name) {
        return spellings().anyMatch(normalized(name)::equals);
    }

    /** Returns true if the name is that of this field, of one that contains it, or of one inside it. */
    boolean isTouchedBy(String name) {
        String other = normalized(name) + ".";
        return spellings().map(own -> own + ".").anyMatch(own -> own.startsWith(other) || other.startsWith(own));
    }

    private Stream<String> spellings() {
        return Stream.of(full, withoutModel).map(FieldName::normalized);
    }

    private static String normalized(String name) {
        return name.toLowerCase(Locale.ROOT).replace("[]", "").replace("{}", "").replace("`", "");
    }
}
