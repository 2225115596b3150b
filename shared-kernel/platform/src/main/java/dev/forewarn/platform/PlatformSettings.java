package dev.forewarn.platform;

import java.net.URI;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The settings that all services share.
 *
 * @param node names this replica, and should stay the same across its restarts
 * @param maxLag how old another service's last mark may be before the gates shut
 * @param maxBody the largest request body
 */
@ConfigurationProperties("forewarn")
public record PlatformSettings(
        String node,
        @DefaultValue("forewarn") String databasePrefix,
        @DefaultValue("forewarn") String topicPrefix,
        @DefaultValue("http://127.0.0.1:8081") URI registryUrl,
        @DefaultValue("PT1M") Duration maxLag,
        @DefaultValue("PT2S") Duration sweepInterval,
        @DefaultValue("4MB") DataSize maxBody,
        @DefaultValue("false") boolean rebuildViews) {}
