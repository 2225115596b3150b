package dev.forewarn.deploy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The files of this folder. */
final class Deployment {
    static final Path ROOT = Path.of(System.getProperty("forewarn.root"));

    private Deployment() {}

    static String text(String file) {
        try {
            return Files.readString(ROOT.resolve("infra/deploy").resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<JsonNode> documents(String file) {
        return StreamSupport.stream(new Yaml().loadAll(text(file)).spliterator(), false)
                .<JsonNode>map(JsonMapper.shared()::valueToTree)
                .toList();
    }

    static JsonNode manifest(String name, String kind) {
        return documents("kubernetes/" + name + ".yaml").stream()
                .filter(document -> document.required("kind").asString().equals(kind))
                .findFirst()
                .orElseThrow();
    }
}
