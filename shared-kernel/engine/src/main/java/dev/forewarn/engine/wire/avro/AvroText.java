package dev.forewarn.engine.wire.avro;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.SchemaText;
import dev.forewarn.engine.wording.Excerpt;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.SchemaParser;

/** Reads Avro schema text with Avro's parser, and gives its complaints a place in the text. */
public final class AvroText {
    private static final Pattern OFFENDING_NAME = Pattern.compile(
            "(?:for field|Undefined schema:|Undefined name:|Duplicate field|Can't redefine:"
                    + "|Duplicate enum symbol:|Type not supported:) \"?([^\\s\":]+)|Illegal (?:initial )?character(?: in)?: (.+)");

    private AvroText() {}

    public static Schema parse(String text, Map<String, String> references) {
        SchemaParser parser = new SchemaParser();
        new TreeMap<>(references).forEach((name, reference) -> {
            try {
                if (!reference.equals(text)) {
                    placingFaults(SchemaText.screened(reference), parser::parse);
                }
            } catch (InvalidSchemaException e) {
                throw e.inReference(name);
            }
        });
        return placingFaults(SchemaText.screened(text), main -> {
            Schema schema = parser.parse(main).mainSchema();
            parser.getParsedNamedSchemas().forEach(AvroDefaults::check);
            return schema;
        });
    }

    private static <T> T placingFaults(String text, Function<String, T> parse) {
        try {
            return parse.apply(text);
        } catch (RuntimeException e) {
            // Avro reports bad input with several unrelated exception types, NullPointerException among them.
            throw placed(text, e);
        }
    }

    private static InvalidSchemaException placed(String text, RuntimeException fault) {
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            if (cause instanceof JsonProcessingException syntax) {
                JsonLocation at = Objects.requireNonNullElse(syntax.getLocation(), JsonLocation.NA);
                String message =
                        syntax.getOriginalMessage().replaceAll("(?s) \\((start marker|for \\w+ starting).*", "");
                return new InvalidSchemaException("Not valid JSON: " + message, at.getLineNr(), at.getColumnNr());
            }
        }
        String message = Objects.requireNonNullElse(fault.getMessage(), "a required attribute is missing")
                .replaceAll("org\\.apache\\.avro\\.compiler\\.UnresolvedSchema_\\d+", "a type that is not defined");
        Matcher offending = OFFENDING_NAME.matcher(message);
        int offset = offending.find()
                ? offsetOf(Objects.requireNonNullElse(offending.group(1), offending.group(2)), text)
                : -1;
        return InvalidSchemaException.at(text, offset, "Not a valid Avro schema: " + Excerpt.of(message, 300));
    }

    private static int offsetOf(String name, String text) {
        int whole = text.indexOf('"' + name + '"');
        return whole >= 0 ? whole : text.indexOf('"' + name.substring(name.lastIndexOf('.') + 1) + '"');
    }
}
