package dev.forewarn.migration.read;

import dev.forewarn.platform.web.InstantParser;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Reads one read from a batch. A value that cannot be used spoils that read alone, where binding would fail them all. */
final class ReadParser extends ValueDeserializer<ReportedRead> {
    private static final List<Object> KNOWN =
            List.of("contract", "major", "location", "consumer", "team", "fields", "at", "count");
    private static final String UTC_SECONDS = "0000-00-00T00:00:00Z";
    private static final String UTC_MILLIS = "0000-00-00T00:00:00.000Z";

    @Override
    public ReportedRead deserialize(JsonParser json, DeserializationContext context) {
        if (!json.isExpectedStartObjectToken()) {
            json.skipChildren();
            return ReportedRead.faulty("A read must be an object.");
        }
        Draft draft = new Draft();
        String fault = null;
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            json.nextToken();
            try {
                draft.set(name, json);
            } catch (IllegalArgumentException | DateTimeException unusable) {
                json.skipChildren();
                fault = "'%s' must be %s.".formatted(name, expected(name));
            }
        }
        return fault == null ? draft.toRead() : ReportedRead.faulty(fault);
    }

    private static final class Draft {
        private @Nullable String contract;
        private @Nullable Integer major;
        private @Nullable String location;
        private @Nullable String consumer;
        private @Nullable String team;
        private @Nullable List<@Nullable String> fields;
        private @Nullable Instant at;
        private @Nullable Long count;

        void set(String name, JsonParser json) {
            boolean given = !json.hasToken(JsonToken.VALUE_NULL);
            switch (name) {
                case "contract" -> contract = given ? text(json) : null;
                case "major" -> major = given ? Integer.valueOf(text(json)) : null;
                case "location" -> location = given ? text(json) : null;
                case "consumer" -> consumer = given ? text(json) : null;
                case "team" -> team = given ? text(json) : null;
                case "fields" -> fields = given ? texts(json) : null;
                case "at" -> at = given ? instant(text(json)) : null;
                case "count" -> count = given ? Long.valueOf(text(json)) : null;
                default -> throw UnrecognizedPropertyException.from(json, ReportedRead.class, name, KNOWN);
            }
        }

        ReportedRead toRead() {
            return new ReportedRead(contract, major, location, consumer, team, fields, at, count);
        }
    }

    private static String expected(String name) {
        return switch (name) {
            case "major", "count" -> "a whole number";
            case "fields" -> "a list of texts";
            case "at" -> "a time in ISO 8601 between the years 1970 and 9999, such as 2031-03-09T12:00:00Z";
            default -> "text";
        };
    }

    private static String text(JsonParser json) {
        if (json.currentToken().isStructStart()) {
            throw new IllegalArgumentException("Not a plain value");
        }
        return json.getString();
    }

    private static List<@Nullable String> texts(JsonParser json) {
        if (!json.isExpectedStartArrayToken()) {
            throw new IllegalArgumentException("Not a list");
        }
        List<@Nullable String> texts = new ArrayList<>();
        boolean plain = true;
        for (JsonToken token = json.nextToken(); token != JsonToken.END_ARRAY; token = json.nextToken()) {
            if (token.isStructStart()) {
                plain = false;
                json.skipChildren();
            } else if (token != JsonToken.VALUE_NULL) {
                texts.add(json.getString());
            }
        }
        if (!plain) {
            throw new IllegalArgumentException("Not a list of plain values");
        }
        return texts;
    }

    /** The general parser takes longer than all else about a read, so the two usual spellings are read by hand. */
    static Instant instant(String text) {
        boolean millis = isShaped(text, UTC_MILLIS);
        if ((!millis && !isShaped(text, UTC_SECONDS)) || !text.startsWith("2")) {
            return InstantParser.parse(text);
        }
        return LocalDateTime.of(
                        number(text, 0, 4),
                        number(text, 5, 7),
                        number(text, 8, 10),
                        number(text, 11, 13),
                        number(text, 14, 16),
                        number(text, 17, 19),
                        millis ? number(text, 20, 23) * 1_000_000 : 0)
                .toInstant(ZoneOffset.UTC);
    }

    private static boolean isShaped(String text, String shape) {
        boolean same = text.length() == shape.length();
        for (int i = 0; same && i < shape.length(); i++) {
            char found = text.charAt(i);
            same = shape.charAt(i) == '0' ? found >= '0' && found <= '9' : found == shape.charAt(i);
        }
        return same;
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
