package dev.forewarn.engine.model;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;

/** Dates and times as contract files write them. */
public final class ContractDates {

    private ContractDates() {}

    /** Parses a date or a time. One that names no zone is in UTC. */
    public static Optional<Instant> parse(String written) {
        String text = written.strip()
                .replaceFirst(" ", "T")
                .replace(" ", "")
                .replaceFirst("UTC$", "Z")
                .replaceFirst("(:\\d\\d(?:\\.\\d{1,9})?[-+]\\d\\d)(\\d\\d)$", "$1:$2");
        try {
            if (!text.matches("(19[7-9]\\d|[2-9]\\d{3})-.*")) {
                throw new DateTimeException("The year must be between 1970 and 9999");
            }
            if (!text.contains("T")) {
                return Optional.of(LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC));
            }
            return Optional.of(
                    text.matches(".*T.*[-+Zz].*")
                            ? OffsetDateTime.parse(text).toInstant()
                            : LocalDateTime.parse(text).toInstant(ZoneOffset.UTC));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
