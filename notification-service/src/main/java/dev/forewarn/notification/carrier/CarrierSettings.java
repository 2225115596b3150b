package dev.forewarn.notification.carrier;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param allowedNetworks private ranges that channels may reach all the same, such as {@code 10.8.0.0/16}
 * @param timeout for one attempt
 */
@ConfigurationProperties("forewarn.channels")
public record CarrierSettings(
        @DefaultValue List<String> allowedNetworks,

        @DefaultValue("https://events.pagerduty.com/v2/enqueue")
        URI pagerdutyUrl,

        @DefaultValue("PT15S") Duration timeout) {}
