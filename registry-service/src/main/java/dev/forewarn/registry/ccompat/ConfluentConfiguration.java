package dev.forewarn.registry.ccompat;

import dev.forewarn.platform.PlatformSettings;
import dev.forewarn.platform.access.Authenticator;
import dev.forewarn.platform.view.DatabaseWatch;
import dev.forewarn.platform.view.LogTail;
import dev.forewarn.registry.subject.Fetches;
import java.util.List;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;

/** Puts the door before every other filter. */
@Configuration(proxyBeanMethods = false)
class ConfluentConfiguration {
    @Bean
    FilterRegistrationBean<Door> confluentDoor(
            Authenticator authenticator,
            DatabaseWatch database,
            PlatformSettings settings,
            LogTail tail,
            Fetches fetches,
            List<Route.Group> groups) {
        List<Route> routes =
                groups.stream().flatMap(group -> group.routes().stream()).toList();
        var registration = new FilterRegistrationBean<>(
                new Door(authenticator, database, settings.maxBody(), new KnownAnswers(tail), fetches, routes));
        registration.addUrlPatterns(Door.PATHS);
        registration.setOrder(Ordered.HIGHEST_PRECEDENCE);
        return registration;
    }
}
