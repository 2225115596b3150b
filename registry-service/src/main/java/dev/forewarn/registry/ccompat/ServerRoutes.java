package dev.forewarn.registry.ccompat;

import dev.forewarn.platform.PlatformSettings;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The routes that describe the server itself. */
@Component
class ServerRoutes implements ConfluentRoute.Group {
    private final String cluster;

    ServerRoutes(PlatformSettings settings) {
        this.cluster = settings.databasePrefix();
    }

    @Override
    public List<ConfluentRoute> routes() {
        return List.of(
                ConfluentRoute.of("GET /", request -> ConfluentResponse.of(Map.of())),
                ConfluentRoute.of("POST /", request -> ConfluentResponse.of(Map.of())),
                ConfluentRoute.of("GET /contexts", request -> ConfluentResponse.of(List.of("."))),
                // With no association, a serializer names its subject after the topic.
                ConfluentRoute.of(
                        "GET /associations/resources/{namespace}/{name}", request -> ConfluentResponse.of(List.of())),
                ConfluentRoute.of(
                        "GET /v1/metadata/id",
                        request -> ConfluentResponse.of(Map.of(
                                "id",
                                cluster,
                                "scope",
                                Map.of("path", List.of(), "clusters", Map.of("schema-registry-cluster", cluster))))),
                // Clients choose features by this version, so it is that of Confluent's API and not of Forewarn.
                ConfluentRoute.of(
                        "GET /v1/metadata/version",
                        request -> ConfluentResponse.of(Map.of("version", "8.3.0", "commitId", "forewarn"))));
    }
}
