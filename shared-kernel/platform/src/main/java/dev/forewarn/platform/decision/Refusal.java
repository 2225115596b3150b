package dev.forewarn.platform.decision;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A "no" with a stable code, and a detail that says what to do next. Over HTTP it is an RFC 9457 problem. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String code;
    private final boolean recorded;
    private final transient Map<String, Object> facts = new LinkedHashMap<>();

    private Duration pause = Duration.ZERO;

    private Refusal(int status, String code, String detail, boolean recorded) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
        this.recorded = recorded;
    }

    public static Refusal of(int status, String code, String detail) {
        return new Refusal(status, code, detail, false);
    }

    /** The input breaks a rule, whatever the state. */
    public static Refusal invalid(String code, String detail) {
        return of(422, code, detail);
    }

    /** The input is fine, and the state does not allow it. */
    public static Refusal conflict(String code, String detail) {
        return of(409, code, detail);
    }

    /** A gate said no, and has applied an event that says so. The decision is stored, where any other refusal undoes it. */
    public static Refusal byGate(String code, String detail) {
        return new Refusal(409, code, detail, true);
    }

    public static Refusal forbidden(String detail) {
        return of(403, "forbidden", detail);
    }

    public static Refusal notFound(String noun, Object id) {
        return of(404, noun + "-not-found", "There is no %s '%s'. Check the spelling.".formatted(noun, id));
    }

    public static Refusal unavailable(String code, String detail) {
        Refusal refusal = of(503, code, detail);
        refusal.pause = Duration.ofSeconds(2);
        return refusal;
    }

    public static Refusal rateLimited(String detail, Duration pause) {
        Refusal refusal = of(429, "rate-limited", detail);
        refusal.pause = pause;
        return refusal;
    }

    /** The whole seconds for {@code Retry-After}, where the same request may succeed later. */
    public OptionalLong retryAfter() {
        return pause.isZero()
                ? OptionalLong.empty()
                : OptionalLong.of(pause.minusNanos(1).toSeconds() + 1);
    }

    /** Adds a fact that a program can act on. */
    public Refusal with(String name, @Nullable Object value) {
        if (value != null) {
            facts.put(name, value);
        }
        return this;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }

    public Map<String, Object> facts() {
        return Collections.unmodifiableMap(facts);
    }

    boolean recorded() {
        return recorded;
    }
}
