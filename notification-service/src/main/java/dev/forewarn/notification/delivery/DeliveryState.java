package dev.forewarn.notification.delivery;

public enum DeliveryState {
    PENDING,
    DELIVERED,
    FAILED,
    /** The delivery was not tried, because there is no SMTP server or it is no longer needed. */
    SKIPPED
}
