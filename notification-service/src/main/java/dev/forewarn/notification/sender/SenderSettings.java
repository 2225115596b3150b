package dev.forewarn.notification.sender;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How messages are sent.
 *
 * @param allowedNetworks private ranges that channels may reach all the same, with commas:
 *     {@code 10.8.0.0/16,fd12::/16,127.0.0.1}
 * @param pagerdutyUrl for another service region
 * @param timeout for one attempt; for mail, for each step of it
 */
@ConfigurationProperties("forewarn.channels")
public record SenderSettings(
        @DefaultValue List<String> allowedNetworks,

        @DefaultValue("https://events.pagerduty.com/v2/enqueue")
        URI pagerdutyUrl,

        @DefaultValue("PT15S") Duration timeout) {}
