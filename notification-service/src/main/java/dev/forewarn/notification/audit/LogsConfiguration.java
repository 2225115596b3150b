package dev.forewarn.notification.audit;

import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.PlatformSettings;
import dev.forewarn.platform.log.CommitLog;
import dev.forewarn.platform.proof.RemoteLogs;
import dev.forewarn.platform.proof.ServiceLogs;
import java.net.URI;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;

/** Finds the other services' logs. A process that hosts all three supplies its own {@link ServiceLogs}. */
@Configuration(proxyBeanMethods = false)
class LogsConfiguration {

    /** @param migrationUrl where a notification service that runs alone checks the migration service's log */
    @ConfigurationProperties("forewarn")
    record Migration(@DefaultValue("http://127.0.0.1:8083") URI migrationUrl) {}

    @Bean
    @Fallback
    ServiceLogs remoteLogs(CommitLog own, PlatformSettings platform, Migration migration) {
        return new RemoteLogs(
                own,
                Map.of(ServiceName.REGISTRY, platform.registryUrl(), ServiceName.MIGRATION, migration.migrationUrl()));
    }
}
