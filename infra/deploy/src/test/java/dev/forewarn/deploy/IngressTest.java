package dev.forewarn.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A new first path segment needs a line in ingress/routes.conf and in kubernetes/ingress.yaml, unless it is the registry's. */
class IngressTest {
    private static final Map<String, String> ROUTES = Product.routes();
    private static final String NOBODY = "nobody";

    @Test
    void theProductsRoutesAreFound() {
        assertThat(ROUTES)
                .containsEntry("/api/v1/contracts/x/checks", "registry")
                .containsEntry("/api/v1/notices/x/answers", "notification")
                .containsEntry("/api/v1/migration-log/head", "migration")
                .containsEntry("/ui/sign-in", "console");
    }

    /** Of its regular expressions, the first that matches wins. */
    @Test
    void nginxSendsEachRouteToItsProgram() {
        var locations = Pattern.compile("location ~ (\\S+) \\{[^}]*proxy_pass http://(\\w+);")
                .matcher(Deployment.text("ingress/routes.conf"))
                .results()
                .toList();

        assertRoutes(path -> locations.stream()
                .filter(location ->
                        Pattern.compile(location.group(1)).matcher(path).find())
                .map(location -> location.group(2))
                .findFirst()
                .orElse(NOBODY));
    }

    /** Of its prefixes, which match whole segments, the longest wins. */
    @Test
    void kubernetesSendsEachRouteToItsProgram() {
        JsonNode rules = Deployment.manifest("ingress", "Ingress").requiredAt("/spec/rules/0/http/paths");

        assertRoutes(path -> rules.valueStream()
                .filter(rule -> path.equals(pathOf(rule))
                        || (rule.required("pathType").asString().equals("Prefix")
                                && path.startsWith(pathOf(rule).replaceFirst("/?$", "/"))))
                .max(Comparator.comparing(rule -> pathOf(rule).length()))
                .map(rule -> rule.requiredAt("/backend/service/name").asString().replace("forewarn-", ""))
                .orElse(NOBODY));
    }

    private static void assertRoutes(UnaryOperator<String> ingress) {
        Map<String, String> wanted = new TreeMap<>(ROUTES);
        wanted.putAll(Map.of("/ccompat", "registry", "/ccompat/schemas/ids/1", "registry"));
        wanted.putAll(Map.of("/", "console", "/ui/assets/x", "console", "/actuator/prometheus", NOBODY));
        Map<String, String> routed = new TreeMap<>();
        wanted.keySet().forEach(path -> routed.put(path, ingress.apply(path)));
        assertThat(routed).containsAllEntriesOf(wanted);
    }

    private static String pathOf(JsonNode rule) {
        return rule.required("path").asString();
    }
}
