package dev.forewarn.simulation.world;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.EventJson;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.registry.source.ContractUpload;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.http.ResponseEntity;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Calls a service's controllers as Spring MVC would, without HTTP. */
final class ControllerCaller {
    private final Map<String, Method> handlers = new HashMap<>();

    ControllerCaller(Stream<Class<?>> beans) {
        beans.filter(type -> type.isAnnotationPresent(RestController.class)).forEach(controller -> {
            RequestMapping shared = AnnotatedElementUtils.findMergedAnnotation(controller, RequestMapping.class);
            for (Method method : controller.getDeclaredMethods()) {
                RequestMapping own = AnnotatedElementUtils.findMergedAnnotation(method, RequestMapping.class);
                if (own != null && own.method().length > 0) {
                    String path = (pathOf(shared) + pathOf(own)).replace("/api/v1", "");
                    method.setAccessible(true);
                    handlers.put(own.method()[0] + " " + path.replaceAll("\\{\\w+}", "{}"), method);
                }
            }
        });
    }

    boolean serves(ApiRequest request) {
        return handlers.containsKey(request.route());
    }

    @Nullable
    Object call(Beans beans, Caller caller, ApiRequest request) {
        Method handler = requireNonNull(handlers.get(request.route()));
        Iterator<Object> values = request.values().iterator();
        Object[] arguments = Arrays.stream(handler.getParameters())
                .map(parameter -> argument(parameter, caller, request, values))
                .toArray();
        Object answer = ReflectionUtils.invokeMethod(handler, beans.one(handler.getDeclaringClass()), arguments);
        return answer instanceof ResponseEntity<?> entity ? entity.getBody() : answer;
    }

    private static @Nullable Object argument(
            Parameter parameter, Caller caller, ApiRequest request, Iterator<Object> values) {
        Class<?> type = parameter.getType();
        if (type == Caller.class) {
            return caller;
        }
        if (type == ContractUpload.class) {
            return ContractUpload.of(null, requireNonNull(request.file()).getBytes(StandardCharsets.UTF_8));
        }
        if (parameter.isAnnotationPresent(PathVariable.class)) {
            return EventJson.MAPPER.convertValue(values.next(), type);
        }
        if (parameter.isAnnotationPresent(RequestParam.class)) {
            return EventJson.MAPPER.convertValue(request.named().get(parameter.getName()), type);
        }
        return type.isRecord() ? EventJson.MAPPER.convertValue(request.named(), type) : null;
    }

    private static String pathOf(@Nullable RequestMapping mapping) {
        return mapping == null || mapping.path().length == 0 ? "" : mapping.path()[0];
    }
}
