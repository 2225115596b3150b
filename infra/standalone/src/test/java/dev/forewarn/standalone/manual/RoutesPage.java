package dev.forewarn.standalone.manual;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.forewarn.standalone.Route;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/** Each operation of the OpenAPI document, under its tag. */
final class RoutesPage {
    private static final String HEAD = """
            All are under `/api/v1`. [HTTP API](api.md) has keys, conventions and errors. A running server has each route's bodies and answers too, at
            `/v3/api-docs` and `/swagger-ui.html`.
            """;

    private RoutesPage() {}

    static String text() {
        return Route.all().stream()
                .sorted(Comparator.comparing(Route::path).thenComparing(Route::method))
                .collect(groupingBy(route -> route.operation().at("/tags/0").asString(), TreeMap::new, toList()))
                .entrySet()
                .stream()
                .map(tag -> "\n## %s\n\n%s"
                        .formatted(
                                tag.getKey(),
                                Table.of(
                                        List.of("Route", "Does", "Query"),
                                        tag.getValue().stream().map(RoutesPage::row))))
                .collect(joining("", HEAD, ""));
    }

    private static List<String> row(Route route) {
        String query = route.operation()
                .path("parameters")
                .valueStream()
                .filter(parameter -> parameter.required("in").asString().equals("query"))
                .map(parameter -> Table.code(parameter.required("name").asString()))
                .collect(joining(", "));
        return List.of(
                Table.code(route.toString()),
                route.operation().required("summary").asString(),
                query);
    }
}
