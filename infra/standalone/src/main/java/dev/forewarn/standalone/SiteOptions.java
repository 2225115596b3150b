package dev.forewarn.standalone;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;

/**
 * How to run a site.
 *
 * @param port 0 for any free one
 * @param data the folder of the embedded engines and of a generated admin key
 * @param settings further ones for all services, each as {@code --name=value}
 */
public record SiteOptions(String address, int port, Path data, Clock clock, List<String> settings) {

    /** Whether the engines run inside the process, which they do unless both are given. */
    boolean embedded() {
        boolean mongo = given("forewarn.mongodb-uri");
        if (mongo != given("forewarn.kafka-servers")) {
            throw new IllegalArgumentException(
                    "Give both FOREWARN_MONGODB_URI and FOREWARN_KAFKA_SERVERS, or neither to use the embedded engines.");
        }
        return !mongo;
    }

    private boolean given(String setting) {
        String variable = setting.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
        return System.getenv(variable) != null
                || settings.stream().anyMatch(given -> given.startsWith("--" + setting + "="));
    }
}
