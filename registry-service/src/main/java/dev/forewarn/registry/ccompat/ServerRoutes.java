package dev.forewarn.registry.ccompat;

import dev.forewarn.platform.PlatformSettings;
import dev.forewarn.platform.decision.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;

/** What clients ask about the server itself, and the routes that it does not have. */
@Controller
@RequestMapping(ConfluentConfiguration.ROOT)
class ServerRoutes {
    private final String cluster;

    ServerRoutes(PlatformSettings settings) {
        this.cluster = settings.databasePrefix();
    }

    @RequestMapping(
            path = {"", "/"},
            method = {RequestMethod.GET, RequestMethod.POST})
    Answer root() {
        return Answer.of(Map.of());
    }

    @GetMapping("/contexts")
    Answer contexts() {
        return Answer.of(List.of("."));
    }

    /** With none, a serializer names its subject after the topic. */
    @GetMapping("/associations/resources/{namespace}/{name}")
    Answer associations() {
        return Answer.of(List.of());
    }

    @GetMapping("/v1/metadata/id")
    Answer id() {
        return Answer.of(Map.of(
                "id",
                cluster,
                "scope",
                Map.of("path", List.of(), "clusters", Map.of("schema-registry-cluster", cluster))));
    }

    /** Clients choose features by the version, so it is that of the API, and Forewarn is named beside it. */
    @GetMapping("/v1/metadata/version")
    Answer version() {
        return Answer.of(Map.of("version", "8.3.0", "commitId", "forewarn"));
    }

    @RequestMapping("/**")
    Answer unknown(HttpServletRequest request) {
        throw Refusal.of(
                404, "no-such-route", "The Schema Registry API has no %s on this path.".formatted(request.getMethod()));
    }
}
