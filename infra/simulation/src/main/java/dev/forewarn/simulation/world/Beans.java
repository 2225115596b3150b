package dev.forewarn.simulation.world;

import dev.forewarn.simulation.world.BeanDefinitions.Recipe;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.ResolvableType;

/** The beans of one process, each made from its {@link BeanDefinitions} when it is first needed. */
final class Beans {
    private static final Map<List<Object>, Object> BOUND = new HashMap<>();

    private final BeanDefinitions blueprint;
    private final Map<String, String> settings;
    private final Map<Class<?>, Object> given;
    private final IdentityHashMap<Recipe, Object> made = new IdentityHashMap<>();

    /** @param given what stands in for the machine, the database, the broker and the mail server */
    Beans(BeanDefinitions blueprint, Map<String, String> settings, Map<Class<?>, Object> given) {
        this.blueprint = blueprint;
        this.settings = settings;
        this.given = given;
    }

    <T> T one(Class<T> type) {
        if (given.containsKey(type)) {
            return type.cast(given.get(type));
        }
        ConfigurationProperties properties = type.getAnnotation(ConfigurationProperties.class);
        if (properties != null) {
            return type.cast(BOUND.computeIfAbsent(
                    List.of(type, settings),
                    key -> new Binder(new MapConfigurationPropertySource(settings))
                            .bindOrCreate(properties.value() + properties.prefix(), type)));
        }
        List<Recipe> recipes = blueprint.recipesFor(type);
        if (recipes.isEmpty()) {
            throw new AssertionError("The simulation cannot make a %s. Give one in %s."
                    .formatted(type.getName(), Replica.class.getName()));
        }
        return type.cast(make(recipes.get(0)));
    }

    /** Those that take part, in their order. */
    <T> List<T> all(Class<T> type) {
        if (given.containsKey(type)) {
            return List.of(one(type));
        }
        return blueprint.recipesFor(type).stream()
                .filter(Recipe::takesPart)
                .map(recipe -> type.cast(make(recipe)))
                .toList();
    }

    private Object make(Recipe recipe) {
        Object bean = made.get(recipe);
        if (bean == null) {
            Object[] arguments = Arrays.stream(recipe.maker().getParameters())
                    .map(this::argument)
                    .toArray();
            try {
                bean = recipe.maker() instanceof Method method
                        ? method.invoke(one(method.getDeclaringClass()), arguments)
                        : ((Constructor<?>) recipe.maker()).newInstance(arguments);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(
                        "The simulation cannot make a " + recipe.type().getName(), e);
            }
            made.put(recipe, bean);
        }
        return bean;
    }

    private Object argument(Parameter parameter) {
        Class<?> type = parameter.getType();
        if (type != List.class && type != Optional.class && type != ObjectProvider.class) {
            return one(type);
        }
        Class<?> item = ResolvableType.forType(
                        ((ParameterizedType) parameter.getParameterizedType()).getActualTypeArguments()[0])
                .toClass();
        if (type == ObjectProvider.class) {
            return provider(item);
        }
        return type == List.class ? all(item) : all(item).stream().findFirst();
    }

    private <T> ObjectProvider<T> provider(Class<T> type) {
        return new ObjectProvider<>() {
            @Override
            public T getObject() {
                return one(type);
            }

            @Override
            public @Nullable T getIfAvailable() {
                return stream().findFirst().orElse(null);
            }

            @Override
            public Stream<T> stream() {
                return all(type).stream();
            }

            @Override
            public Stream<T> orderedStream() {
                return stream();
            }
        };
    }
}
