package dev.forewarn.events;

/** What an item in a team's inbox is. */
public enum NoticeKind {
    PROPOSAL,
    DEPRECATION,
    ALERT,
    INFO;

    public boolean takesAnswer() {
        return this == PROPOSAL || this == DEPRECATION;
    }
}
