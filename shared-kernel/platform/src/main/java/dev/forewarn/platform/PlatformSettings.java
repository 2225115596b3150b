package dev.forewarn.platform;

import java.net.URI;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The settings that all services share.
 *
 * @param node names this replica. With the same name after a crash, it takes up its work at once. By default, its host
 *     and port.
 * @param databasePrefix starts the names of the three databases
 * @param topicPrefix starts the names of the topics
 * @param registryUrl where a service that runs alone checks keys, and the registry's log
 * @param maxLag how long another service may go unheard before the gates shut
 * @param sweepInterval how often a service looks for what has come due
 * @param maxBody the largest request body, before and after gzip
 * @param rebuildViews rebuilds all views at the start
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
