package dev.forewarn.events;

/** Which promise is broken. */
public enum IncidentKind {
    /** Records have critical violations. */
    QUALITY,
    /** One record has many errors. */
    ERRORS,
    FRESHNESS,
    VOLUME,
    /** Observations have stopped, on a feed that promises no freshness. */
    SILENCE;

    /** Whether it is worth waking the owner for. */
    public boolean pages() {
        return this != ERRORS && this != SILENCE;
    }
}
