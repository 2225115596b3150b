package dev.forewarn.standalone;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** One operation of the OpenAPI document. */
public record Route(String method, String path, JsonNode operation) {

    public static List<Route> all() {
        List<Route> routes = new ArrayList<>();
        TestSite.ADMIN
                .get("//v3/api-docs")
                .expect(200)
                .json()
                .get("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .properties()
                        .forEach(method -> routes.add(new Route(
                                method.getKey().toUpperCase(Locale.ROOT),
                                path.getKey().substring("/api/v1".length()),
                                method.getValue()))));
        return routes;
    }

    boolean takesBody() {
        return operation.has("requestBody");
    }

    /** With a made-up value for each variable. */
    String anyPath() {
        return path.replaceAll("\\{\\w+}", "x");
    }

    /** Whether this request is one for this route. */
    boolean matches(String requestMethod, String requestPath) {
        return method.equals(requestMethod) && requestPath.matches(path.replaceAll("\\{\\w+}", "[^/]+") + "(\\?.*)?");
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
