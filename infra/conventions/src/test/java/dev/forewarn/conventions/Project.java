package dev.forewarn.conventions;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of this project. */
final class Project {
    static final Path ROOT = Path.of(System.getProperty("forewarn.root"));

    private Project() {}

    static List<Path> modules() {
        return Pattern.compile("<module>(.+)</module>")
                .matcher(read(ROOT.resolve("pom.xml")))
                .results()
                .map(module -> ROOT.resolve(module.group(1)))
                .toList();
    }

    /** @param kind {@code main} or {@code test} */
    static List<Path> javaFiles(Path module, String kind) {
        Path sources = module.resolve("src").resolve(kind).resolve("java");
        if (!Files.isDirectory(sources)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(sources)) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
