package dev.forewarn.deploy;

import dev.forewarn.platform.PlatformConfiguration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.stereotype.Controller;
import org.springframework.util.ClassUtils;
import org.springframework.web.bind.annotation.RequestMapping;

/** What the built programs themselves say of their routes and ports. */
final class Product {
    static final List<String> SERVICES = List.of("registry", "notification", "migration");
    static final List<String> PROGRAMS = List.of("registry", "notification", "migration", "console");

    private Product() {}

    /** The program that serves each path, with any value for its placeholders. */
    static Map<String, String> routes() {
        Map<String, String> routes = new TreeMap<>();
        List<Class<?>> shared = annotated(PlatformConfiguration.class.getPackageName(), Controller.class);
        for (String program : PROGRAMS) {
            Stream.concat(
                            annotated("dev.forewarn." + program, Controller.class).stream(),
                            SERVICES.contains(program) ? shared.stream() : Stream.empty())
                    .flatMap(Product::paths)
                    .map(path -> path.replace("${forewarn.service}", program).replaceAll("\\{[^/]*}|\\*\\*", "x"))
                    .filter(path -> !path.equals("/error") && !path.startsWith("${"))
                    .forEach(path -> routes.put(path, program));
        }
        return routes;
    }

    static int portOf(String program) {
        try {
            return Integer.parseInt(PropertiesLoaderUtils.loadAllProperties(program + ".properties")
                    .getProperty("server.port"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Class<?>> annotated(String root, Class<? extends Annotation> annotation) {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(annotation));
        return scanner.findCandidateComponents(root).stream()
                .<Class<?>>map(found -> ClassUtils.resolveClassName(found.getBeanClassName(), null))
                .toList();
    }

    private static Stream<String> paths(Class<?> controller) {
        RequestMapping shared = AnnotatedElementUtils.findMergedAnnotation(controller, RequestMapping.class);
        return Arrays.stream(controller.getDeclaredMethods())
                .map(method -> AnnotatedElementUtils.findMergedAnnotation(method, RequestMapping.class))
                .filter(Objects::nonNull)
                .flatMap(own -> paths(shared).flatMap(start -> paths(own).map(start::concat)));
    }

    private static Stream<String> paths(RequestMapping mapping) {
        return mapping == null || mapping.path().length == 0 ? Stream.of("") : Stream.of(mapping.path());
    }
}
