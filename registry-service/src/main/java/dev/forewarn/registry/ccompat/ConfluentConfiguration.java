package dev.forewarn.registry.ccompat;

import dev.forewarn.platform.PlatformSettings;
import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.view.DatabaseWatch;
import dev.forewarn.platform.view.LogTail;
import dev.forewarn.registry.subject.FetchRecorder;
import java.util.List;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;

@Configuration(proxyBeanMethods = false)
class ConfluentConfiguration {
    @Bean
    FilterRegistrationBean<ConfluentFilter> confluentDoor(
            Authenticator authenticator,
            DatabaseWatch database,
            PlatformSettings settings,
            LogTail tail,
            FetchRecorder fetches,
            List<ConfluentRoute.Group> groups) {
        List<ConfluentRoute> routes =
                groups.stream().flatMap(group -> group.routes().stream()).toList();
        var registration = new FilterRegistrationBean<>(new ConfluentFilter(
                authenticator, database, settings.maxBody(), new ResponseCache(tail), fetches, routes));
        registration.addUrlPatterns(ConfluentFilter.PATHS);
        registration.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return registration;
    }
}
