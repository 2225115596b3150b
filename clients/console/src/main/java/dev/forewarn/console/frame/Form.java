package dev.forewarn.console.frame;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.Passage;
import jakarta.servlet.http.HttpServletRequest;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a form or a query. A blank one is none, and times are UTC. */
public final class Form {
    private final HttpServletRequest request;

    Form(HttpServletRequest request) {
        this.request = request;
    }

    public @Nullable String text(String name) {
        String value = request.getParameter(name);
        return value == null || value.isBlank()
                ? null
                : value.replace("\r\n", "\n").strip();
    }

    public String required(String name) {
        return present(text(name), name);
    }

    /** A pasted file, with its indentation and its last line break. */
    public String file(String name) {
        required(name);
        return request.getParameter(name).replace("\r\n", "\n");
    }

    public boolean flag(String name) {
        return text(name) != null;
    }

    public List<String> all(String name) {
        return List.of(requireNonNullElse(request.getParameterValues(name), new String[0]));
    }

    public int number(String name) {
        return whole(name, required(name));
    }

    public List<Integer> numbers(String name) {
        return all(name).stream().map(value -> whole(name, value)).toList();
    }

    public <E extends Enum<E>> E choice(String name, Class<E> type) {
        String value = required(name);
        return EnumSet.allOf(type).stream()
                .filter(choice -> choice.name().equals(value))
                .findAny()
                .orElseThrow(() -> new FormException("'%s' is not one of the choices for %s.".formatted(value, name)));
    }

    /** How a form asks a gate. */
    public Passage passage() {
        return new Passage(text("reason"), flag("override"), flag("whenReady"));
    }

    public @Nullable Instant startOf(String name) {
        return time(name, LocalTime.MIN);
    }

    /** Where only a day is given, all of it is meant. */
    public @Nullable Instant endOf(String name) {
        return time(name, LocalTime.of(23, 59, 59, 999_000_000));
    }

    public Instant requiredEndOf(String name) {
        return present(endOf(name), name);
    }

    private @Nullable Instant time(String name, LocalTime ofBareDay) {
        String value = text(name);
        if (value == null) {
            return null;
        }
        try {
            if (value.endsWith("Z")) {
                return Instant.parse(value);
            }
            return (value.contains("T")
                            ? LocalDateTime.parse(value)
                            : LocalDate.parse(value).atTime(ofBareDay))
                    .toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new FormException("'%s' is not a date. Write it as 2031-01-20 or 2031-01-20T09:00.".formatted(value));
        }
    }

    private static int whole(String name, String value) {
        if (!value.matches("[0-9]{1,9}")) {
            throw new FormException("'%s' is not a whole number, which %s must be.".formatted(value, name));
        }
        return Integer.parseInt(value);
    }

    private static <T> T present(@Nullable T value, String name) {
        if (value == null) {
            throw new FormException("Fill in the %s.".formatted(name));
        }
        return value;
    }
}
