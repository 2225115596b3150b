package dev.forewarn.client;

import org.jspecify.annotations.Nullable;

/** The options of a publication or a retirement: none, a written reason, an admin's override, or to happen by itself once the gate opens. */
public record Passage(@Nullable String reason, boolean override, boolean whenReady) {
    public static final Passage PLAIN = new Passage(null, false, false);
    public static final Passage WHEN_READY = new Passage(null, false, true);

    public static Passage because(String reason) {
        return new Passage(reason, false, false);
    }

    public static Passage overriding(String reason) {
        return new Passage(reason, true, false);
    }
}
