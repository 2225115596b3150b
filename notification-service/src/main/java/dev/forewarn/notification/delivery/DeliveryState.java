package dev.forewarn.notification.delivery;

/** How far a delivery is. */
public enum DeliveryState {
    PENDING,
    DELIVERED,
    FAILED,
    /** It was not tried, as there is no SMTP server or no more need. */
    SKIPPED
}
