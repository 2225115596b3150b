package dev.forewarn.client;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A path under {@code /api/v1}, with its query. Segments and values are URL-encoded, so a name cannot add a segment or a parameter. */
record Route(String path, String query) {

    static Route to(Object... segments) {
        return new Route(
                Arrays.stream(segments).map(segment -> "/" + encoded(segment)).collect(Collectors.joining()), "");
    }

    /** Adds a parameter, unless its value is null. */
    Route with(String name, @Nullable Object value) {
        return value == null
                ? this
                : new Route(path, query + (query.isEmpty() ? "?" : "&") + name + "=" + encoded(value));
    }

    /** Adds each field of a record that is not null. A list is sent with commas. */
    Route withAll(Record parameters) {
        Route route = this;
        for (Map.Entry<String, JsonNode> field :
                Transport.JSON.valueToTree(parameters).properties()) {
            JsonNode value = field.getValue();
            route = route.with(
                    field.getKey(),
                    value.isArray()
                            ? value.valueStream().map(JsonNode::asString).collect(Collectors.joining(","))
                            : value.asString());
        }
        return route;
    }

    private static String encoded(Object part) {
        return URLEncoder.encode(part.toString(), StandardCharsets.UTF_8).replace("+", "%20");
    }
}
