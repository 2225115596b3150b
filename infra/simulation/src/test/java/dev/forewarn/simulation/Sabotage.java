package dev.forewarn.simulation;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.pool.TypePool;

/** Loads all of Forewarn a second time, with another body for one method. The product has no switch for that. */
final class Sabotage extends ClassLoader {
    private static final String OURS = "dev.forewarn.";

    private final ClassFileLocator classes = ClassFileLocator.ForClassLoader.of(getParent());
    private final String type;
    private final byte[] broken;

    /** @param method such as {@code events.Answer#clears} */
    Sabotage(String method, Implementation body) {
        super(Sabotage.class.getClassLoader());
        String[] parts = method.split("#");
        type = OURS + parts[0];
        TypeDescription described = TypePool.Default.of(classes).describe(type).resolve();
        assertThat(described.getDeclaredMethods().filter(named(parts[1])))
                .as(method)
                .hasSize(1);
        broken = new ByteBuddy()
                .redefine(described, classes)
                .method(named(parts[1]))
                .intercept(body)
                .make()
                .getBytes();
    }

    /** What the first of these histories that fails in this way says, with its seed. */
    Optional<String> firstFailure(int histories, Pattern wanted) throws ReflectiveOperationException {
        Class<?> history = loadClass(SeededHistory.class.getName());
        for (long seed = 1; seed <= histories; seed++) {
            Object played = history.getMethod("of", long.class).invoke(null, seed);
            if (history.getMethod("failure").invoke(played) instanceof Throwable failure
                    && wanted.matcher(String.valueOf(failure.getMessage())).find()) {
                return Optional.of("seed " + seed + ": " + failure.getMessage());
            }
        }
        return Optional.empty();
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(OURS)) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] bytes = name.equals(type) ? broken : classes.locate(name).resolve();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException | IllegalStateException missing) {
            throw new ClassNotFoundException(name, missing);
        }
    }
}
