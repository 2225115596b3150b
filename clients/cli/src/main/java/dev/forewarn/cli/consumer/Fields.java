package dev.forewarn.cli.consumer;

import dev.forewarn.client.Contracts;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The fields of one version, matched as the server matches a subscription: in any case, with or without the model and {@code []}. */
final class Fields {
    private final Set<String> models = new HashSet<>();
    private final Set<String> paths = new HashSet<>();

    Fields(Contracts.Version version) {
        for (Contracts.Model model : version.models()) {
            models.add(plain(model.name()));
            model.fields().forEach(field -> paths.add(plain(field.path())));
        }
    }

    /** A field that lists no members may hold anything. */
    boolean has(String name) {
        return readings(name)
                .anyMatch(path -> models.contains(path)
                        || paths.contains(path)
                        || paths.stream()
                                .anyMatch(holder -> within(path, holder)
                                        && paths.stream().noneMatch(other -> within(other, holder))));
    }

    /** Whether the name is that of this field, of a parent, or of a child. */
    boolean touches(String name, String field) {
        String other = plain(field);
        return readings(name).anyMatch(path -> path.equals(other) || within(path, other) || within(other, path));
    }

    private Stream<String> readings(String name) {
        return Stream.concat(Stream.of(""), models.stream().map(model -> model + "."))
                .map(prefix -> prefix + plain(name));
    }

    private static boolean within(String path, String parent) {
        return path.startsWith(parent + ".");
    }

    private static String plain(String name) {
        return name.replaceAll("\\[]|\\{}|`", "").toLowerCase(Locale.ROOT);
    }
}
