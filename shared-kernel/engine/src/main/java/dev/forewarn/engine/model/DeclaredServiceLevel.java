package dev.forewarn.engine.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A promise about the service, such as its freshness.
 *
 * @param name the same in every format: {@code freshness}, {@code availability}, {@code retention}, …
 * @param element the model or field that it is measured on, as the file wrote it
 * @param value an ISO 8601 duration, a percentage with its sign, or the file's own text
 */
public record DeclaredServiceLevel(String name, @Nullable String element, String value, Map<String, String> notes) {

    public static final String UNLIMITED = "unlimited";

    public DeclaredServiceLevel {
        notes = ContractNotes.copyOf(notes);
    }
}
