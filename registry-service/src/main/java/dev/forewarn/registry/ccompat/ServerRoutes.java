package dev.forewarn.registry.ccompat;

import dev.forewarn.platform.PlatformSettings;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** What clients ask about the server itself. */
@Component
class ServerRoutes implements Route.Group {
    private final String cluster;

    ServerRoutes(PlatformSettings settings) {
        this.cluster = settings.databasePrefix();
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.of("GET /", call -> Answer.of(Map.of())),
                Route.of("POST /", call -> Answer.of(Map.of())),
                Route.of("GET /contexts", call -> Answer.of(List.of("."))),
                // With none, a serializer names its subject after the topic.
                Route.of("GET /associations/resources/{namespace}/{name}", call -> Answer.of(List.of())),
                Route.of(
                        "GET /v1/metadata/id",
                        call -> Answer.of(Map.of(
                                "id",
                                cluster,
                                "scope",
                                Map.of("path", List.of(), "clusters", Map.of("schema-registry-cluster", cluster))))),
                // Clients choose features by the version, so it is that of the API.
                Route.of(
                        "GET /v1/metadata/version",
                        call -> Answer.of(Map.of("version", "8.3.0", "commitId", "forewarn"))));
    }
}
