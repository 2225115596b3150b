package dev.forewarn.events;

/** The kinds of item in a team's inbox. */
public enum NoticeKind {
    PROPOSAL,
    DEPRECATION,
    ALERT,
    INFO;

    public boolean takesAnswer() {
        return this == PROPOSAL || this == DEPRECATION;
    }
}
