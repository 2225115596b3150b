package dev.forewarn.notification.sender;

/** How a channel is reached. */
public enum ChannelType {
    MAIL,
    SLACK,
    PAGERDUTY,
    WEBHOOK
}
