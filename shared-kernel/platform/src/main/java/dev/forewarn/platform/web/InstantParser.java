package dev.forewarn.platform.web;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.exc.MismatchedInputException;

/** Reads a time as callers write it: with an offset, without one (UTC), or as a date (its start in UTC). */
public final class InstantParser extends ValueDeserializer<Instant> {
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

    /** @throws DateTimeException where the text is no such time */
    public static Instant parse(String text) {
        // In a query string, the + of an offset arrives as a space.
        String iso = text.strip()
                .replaceFirst("(?<=^.{10}) ", "T")
                .replace(' ', '+')
                // Many tools write an offset without its colon.
                .replaceFirst("^(.{10}T[^+-]*[+-]\\d\\d)(\\d\\d)$", "$1:$2");
        Instant instant;
        if (iso.indexOf('T') < 0) {
            instant = LocalDate.parse(iso).atStartOfDay(ZoneOffset.UTC).toInstant();
        } else {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, Instant::from, LocalDateTime::from);
            instant = time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
        }
        if (instant.isBefore(Instant.EPOCH) || instant.isAfter(LATEST)) {
            throw new DateTimeException(text + " is out of range");
        }
        return instant;
    }

    @Override
    public Instant deserialize(JsonParser json, DeserializationContext context) {
        try {
            return parse(json.getString());
        } catch (DateTimeException e) {
            throw MismatchedInputException.from(json, Instant.class, e.getMessage());
        }
    }
}
