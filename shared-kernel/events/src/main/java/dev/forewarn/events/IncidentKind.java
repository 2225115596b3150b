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

    /** Returns true if the incident is urgent enough to page the owner. */
    public boolean pages() {
        return this != ERRORS && this != SILENCE;
    }
}
