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
public record ApiRequest(
        String route,
        List<Object> values,
        Map<String, Object> named,
        @Nullable String file) {

    public static ApiRequest to(String route, Object... values) {
        return new ApiRequest(route, Arrays.asList(values), Map.of(), null);
    }

    /** A null is left out. */
    public ApiRequest with(String name, @Nullable Object value) {
        Map<String, Object> more = new LinkedHashMap<>(named);
        more.compute(name, (key, old) -> value);
        return new ApiRequest(route, values, more, file);
    }

    public ApiRequest withFile(String text) {
        return new ApiRequest(route, values, named, text);
    }

    @Override
    public String toString() {
        return route.replace("{}", "%s").formatted(values.toArray()) + (named.isEmpty() ? "" : " " + named);
    }
}
