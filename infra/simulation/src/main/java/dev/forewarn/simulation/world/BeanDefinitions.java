package dev.forewarn.simulation.world;

import dev.forewarn.events.ServiceName;
import dev.forewarn.migration.MigrationApplication;
import dev.forewarn.notification.NotificationApplication;
import dev.forewarn.registry.RegistryApplication;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.OrderUtils;
import org.springframework.util.ClassUtils;

/**
 * How a service's beans are made, read once from its components and {@code @Bean} methods. A Spring context would take
 * longer to start than a whole history takes.
 *
 * <p>Only the packages of the lifecycle take part: their sweeps, views, reactions and routes run. A bean of any other
 * package is made only where one of those needs it by its own type.
 */
final class BeanDefinitions {
    private static final Map<ServiceName, BeanDefinitions> ALL = new EnumMap<>(Map.of(
            ServiceName.REGISTRY,
            new BeanDefinitions(RegistryApplication.class, "contract proposal retirement subscription team transfer"),
            ServiceName.NOTIFICATION,
            new BeanDefinitions(NotificationApplication.class, "audit delivery directory notice"),
            ServiceName.MIGRATION,
            new BeanDefinitions(
                    MigrationApplication.class, "claim deprecation directory handler read readership store")));

    private final List<Recipe> recipes = new ArrayList<>();
    private final Map<Class<?>, List<Recipe>> byType = new HashMap<>();
    private final ControllerCaller routes;

    /** @param maker a constructor, or a method of a configuration */
    record Recipe(Class<?> type, Executable maker, boolean takesPart) {}

    private BeanDefinitions(Class<?> application, String lifecycle) {
        Set<String> packages = Set.of(lifecycle
                .replaceAll("\\w+", application.getPackageName() + ".$0")
                .split(" "));
        new ClassPathScanningCandidateComponentProvider(true)
                .findCandidateComponents(application.getPackageName()).stream()
                        .map(found -> Objects.requireNonNull(found.getBeanClassName()))
                        .sorted()
                        .map(name -> ClassUtils.resolveClassName(name, application.getClassLoader()))
                        .forEach(type -> add(type, packages.contains(type.getPackageName())));
        addImportsOf(application);
        recipes.sort(Comparator.comparing(recipe -> OrderUtils.getOrder(recipe.type(), Ordered.LOWEST_PRECEDENCE)));
        routes = new ControllerCaller(recipes.stream().filter(Recipe::takesPart).map(Recipe::type));
    }

    static BeanDefinitions of(ServiceName service) {
        return Objects.requireNonNull(ALL.get(service));
    }

    List<Recipe> recipesFor(Class<?> type) {
        return byType.computeIfAbsent(
                type,
                wanted -> recipes.stream()
                        .filter(recipe -> wanted.isAssignableFrom(recipe.type()))
                        .toList());
    }

    ControllerCaller routes() {
        return routes;
    }

    private void addImportsOf(Class<?> configuration) {
        Import imports = configuration.getAnnotation(Import.class);
        if (imports != null) {
            for (Class<?> imported : imports.value()) {
                add(imported, false);
                addImportsOf(imported);
            }
        }
    }

    private void add(Class<?> type, boolean takesPart) {
        Constructor<?> constructor = Arrays.stream(type.getDeclaredConstructors())
                .max(Comparator.comparing((Constructor<?> one) -> one.isAnnotationPresent(Autowired.class))
                        .thenComparing(one -> one.getParameterCount() == 0))
                .orElseThrow();
        constructor.setAccessible(true);
        recipes.add(new Recipe(type, constructor, takesPart));
        Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Bean.class))
                .sorted(Comparator.comparing(Method::getName))
                .forEach(method -> {
                    method.setAccessible(true);
                    recipes.add(new Recipe(method.getReturnType(), method, takesPart));
                });
    }
}
