package dev.forewarn.notification.carrier;

/** How a channel is reached. */
public enum ChannelType {
    MAIL,
    SLACK,
    PAGERDUTY,
    WEBHOOK
}
