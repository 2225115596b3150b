package dev.forewarn.notification.notice;

import dev.forewarn.events.NoticeKind;

/** How urgent a notice is, from the least to the most. Teams choose their channels by it. */
public enum NoticeSeverity {
    INFO,
    WARNING,
    CRITICAL;

    static NoticeSeverity usualFor(NoticeKind kind) {
        return switch (kind) {
            case INFO -> INFO;
            case PROPOSAL, DEPRECATION -> WARNING;
            case ALERT -> CRITICAL;
        };
    }
}
