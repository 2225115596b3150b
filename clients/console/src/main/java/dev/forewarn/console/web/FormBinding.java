package dev.forewarn.console.web;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.function.Function;
import org.springframework.beans.propertyeditors.CustomBooleanEditor;
import org.springframework.beans.propertyeditors.StringTrimmerEditor;
import org.springframework.format.FormatterRegistry;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.InitBinder;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.support.ExtendedServletRequestDataBinder;

/** Tells Spring how to bind forms and queries. Text is trimmed, a blank field is null, and times are UTC. */
@ControllerAdvice
public class FormBinding implements WebMvcConfigurer {
    private static final LocalTime END_OF_DAY = LocalTime.of(23, 59, 59, 999_000_000);

    /** Binds a date as the start of that day. A plain {@link Instant} binds it as the end. */
    public record StartTime(Instant time) {}

    /** Binds text without trimming it, as a file's indentation and last line break are part of it. */
    public record PastedFile(String text) {}

    @InitBinder
    void configure(ExtendedServletRequestDataBinder binder) {
        binder.setDeclarativeBinding(true);
        // Spring would fill a missing field from a request header of the same name.
        binder.setHeaderPredicate(header -> false);
        binder.registerCustomEditor(String.class, new StringTrimmerEditor("\r", true));
        // A browser sends nothing for an unticked checkbox, which Spring cannot bind to a boolean.
        binder.registerCustomEditor(boolean.class, new CustomBooleanEditor(true) {
            @Override
            public Object getValue() {
                return requireNonNullElse(super.getValue(), false);
            }
        });
    }

    @Override
    public void addFormatters(FormatterRegistry registry) {
        // Spring would split a list's only value at its commas, and a field's name may contain one.
        registry.removeConvertible(String.class, Collection.class);
        addParser(registry, Instant.class, text -> parse(text, END_OF_DAY));
        addParser(registry, StartTime.class, text -> new StartTime(parse(text, LocalTime.MIN)));
        addParser(registry, PastedFile.class, text -> new PastedFile(text.replace("\r\n", "\n")));
    }

    /** Spring binds blank text as null without calling the parser. */
    private static <T> void addParser(FormatterRegistry registry, Class<T> type, Function<String, T> parser) {
        registry.addFormatterForFieldType(
                type, (value, locale) -> value.toString(), (text, locale) -> parser.apply(text));
    }

    private static Instant parse(String text, LocalTime defaultTime) {
        String time = text.strip();
        if (time.endsWith("Z")) {
            return Instant.parse(time);
        }
        return (time.contains("T")
                        ? LocalDateTime.parse(time)
                        : LocalDate.parse(time).atTime(defaultTime))
                .toInstant(ZoneOffset.UTC);
    }
}
