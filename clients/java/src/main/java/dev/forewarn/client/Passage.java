package dev.forewarn.client;

import org.jspecify.annotations.Nullable;

/** How to ask a gate: plainly, with a written reason, by an admin's override, or to pass by itself when it opens. */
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
