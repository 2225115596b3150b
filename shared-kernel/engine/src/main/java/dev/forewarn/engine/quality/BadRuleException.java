package dev.forewarn.engine.quality;

import static java.util.Objects.requireNonNull;

/** A rule cannot be run, and the message says why. */
final class BadRuleException extends RuntimeException {

    private final boolean mistake;

    private BadRuleException(String why, boolean mistake) {
        super(why, null, false, false);
        this.mistake = mistake;
    }

    /** The rule is wrong, so {@code lint} warns of it. */
    static BadRuleException mistake(String why) {
        return new BadRuleException(why, true);
    }

    /** The rule may be right, but is written for another tool or for people. */
    static BadRuleException unsupported(String why) {
        return new BadRuleException(why, false);
    }

    boolean isMistake() {
        return mistake;
    }

    String why() {
        return requireNonNull(getMessage());
    }
}
