package dev.forewarn.standalone;

import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.view.DatabaseWatch;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.OpenAPI;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.webmvc.api.OpenApiWebMvcResource;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.boot.health.contributor.CompositeHealthContributor;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthContributor;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** Makes the registry's port serve all three services: their routes, health, metrics and OpenAPI documents. */
@Configuration(proxyBeanMethods = false)
class CombinedEndpointsConfiguration {

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> onePort(HostedServices hosted) {
        return tomcat ->
                tomcat.addEngineValves(hosted.drain(), new ServiceRoutingValve(hosted.siblings(), hosted.console()));
    }

    @Bean
    HealthContributor servicesHealthContributor(HostedServices hosted, DatabaseWatch database) {
        Map<String, HealthIndicator> services = new TreeMap<>();
        for (ServiceName source : List.of(ServiceName.NOTIFICATION, ServiceName.MIGRATION)) {
            HealthEndpoint health = hosted.service(source).getBean(HealthEndpoint.class);
            services.put(
                    source.toString(),
                    () -> Health.status(health.health().getStatus()).build());
        }
        services.put(
                "connected",
                () -> (database.connected() && hosted.hearEachOther() ? Health.up() : Health.outOfService()).build());
        return CompositeHealthContributor.fromMap(services);
    }

    /** Publishes the other services' present and future meters here, tagged with their {@code service}. */
    @Bean
    MeterBinder siblingMetrics(HostedServices hosted) {
        return meters -> hosted.siblings()
                .forEach(
                        sibling -> sibling.getBean(CompositeMeterRegistry.class).add(meters));
    }

    @Bean
    OpenApiCustomizer siblingRoutes(HostedServices hosted) {
        return all -> hosted.siblings().stream()
                .map(CombinedEndpointsConfiguration::documentOf)
                .forEach(sibling -> {
                    sibling.getPaths().forEach(all::path);
                    sibling.getComponents().getSchemas().forEach(all::schema);
                });
    }

    private static OpenAPI documentOf(ConfigurableApplicationContext service) {
        HttpServletRequest request =
                ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
        try {
            byte[] json =
                    service.getBean(OpenApiWebMvcResource.class).openapiJson(request, "/v3/api-docs", Locale.ENGLISH);
            return Json31.mapper().readValue(json, OpenAPI.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
