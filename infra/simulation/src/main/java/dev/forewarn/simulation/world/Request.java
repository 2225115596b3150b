package dev.forewarn.simulation.world;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call of the HTTP API.
 *
 * @param route such as {@code POST /proposals/{}/publish}
 * @param values for the route's placeholders
 * @param named the query's parameters, and the fields of a JSON body
 * @param file the body, where that is a contract
 */
public record Request(
        String route,
        List<Object> values,
        Map<String, Object> named,
        @Nullable String file) {

    public static Request to(String route, Object... values) {
        return new Request(route, Arrays.asList(values), Map.of(), null);
    }

    /** A null is left out. */
    public Request with(String name, @Nullable Object value) {
        Map<String, Object> more = new LinkedHashMap<>(named);
        more.compute(name, (key, old) -> value);
        return new Request(route, values, more, file);
    }

    public Request withFile(String text) {
        return new Request(route, values, named, text);
    }

    @Override
    public String toString() {
        return route.replace("{}", "%s").formatted(values.toArray()) + (named.isEmpty() ? "" : " " + named);
    }
}
