package dev.forewarn.notification.sender;

public enum ChannelType {
    MAIL,
    SLACK,
    PAGERDUTY,
    WEBHOOK
}
