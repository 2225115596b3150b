package dev.forewarn.standalone;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.catalina.Service;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.TomcatWebServer;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * Hands a request to the service that owns its first path segment, inside Tomcat and with no second hop. The segments
 * come from the services' own routes. The root, and all under {@code /ui}, are the console's.
 */
final class ServiceRoutingValve extends ValveBase {
    private static final Pattern SEGMENT = Pattern.compile("/api/v1/([^/]+)");

    private final Map<String, Service> owners = new HashMap<>();
    private final Service console;

    ServiceRoutingValve(List<ConfigurableApplicationContext> siblings, ConfigurableApplicationContext console) {
        super(true);
        this.console = tomcatOf(console);
        for (ConfigurableApplicationContext sibling : siblings) {
            sibling
                    .getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                    .getHandlerMethods()
                    .keySet()
                    .stream()
                    .flatMap(route -> route.getPatternValues().stream())
                    .flatMap(path -> segmentOf(path).stream())
                    .forEach(segment -> owners.put(segment, tomcatOf(sibling)));
        }
    }

    static boolean isConsoles(String path) {
        return path.equals("/") || path.equals("/ui") || path.startsWith("/ui/");
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        Service owner =
                request.getHost() == null ? null : ownerOf(requireNonNullElse(request.getDecodedRequestURI(), ""));
        if (owner == null || response.isError()) {
            getNext().invoke(request, response);
            return;
        }
        request.getMappingData().recycle();
        owner.getMapper()
                .map(
                        request.getCoyoteRequest().serverName(),
                        request.getCoyoteRequest().decodedURI(),
                        null,
                        request.getMappingData());
        owner.getContainer().getPipeline().getFirst().invoke(request, response);
    }

    private @Nullable Service ownerOf(String path) {
        if (isConsoles(path)) {
            return console;
        }
        return segmentOf(path).map(owners::get).orElse(null);
    }

    private static Optional<String> segmentOf(String path) {
        Matcher segment = SEGMENT.matcher(path);
        return segment.lookingAt() ? Optional.of(segment.group(1)) : Optional.empty();
    }

    private static Service tomcatOf(ConfigurableApplicationContext context) {
        return ((TomcatWebServer) requireNonNull(((WebServerApplicationContext) context).getWebServer()))
                .getTomcat()
                .getService();
    }
}
