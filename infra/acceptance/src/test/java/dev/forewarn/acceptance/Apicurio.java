package dev.forewarn.acceptance;

import static org.awaitility.Awaitility.await;

import dev.forewarn.client.SchemaRegistry;
import dev.forewarn.embedded.Loopback;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Apicurio Registry with its storage in memory, which the profile {@code apicurio} unpacks under {@code target}. */
final class Apicurio implements AutoCloseable {
    private static final Path JAR = Path.of("target/apicurio/apicurio-registry-app-2.3.1.Final-runner.jar");

    private final Process process;
    private final URI root;

    Apicurio(List<String> javaOptions) throws IOException {
        int port = Loopback.freePort();
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(javaOptions);
        command.addAll(List.of(
                "-Dquarkus.http.host=127.0.0.1",
                "-Dquarkus.http.port=" + port,
                "-Dquarkus.log.level=WARN",
                "-Dquarkus.log.category.\"io.apicurio\".level=WARN",
                "-jar",
                JAR.toString()));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target/apicurio.log").toFile())
                .start();
        root = URI.create("http://127.0.0.1:" + port + "/apis/ccompat/v6");
    }

    URI root() {
        return root;
    }

    SchemaRegistry awaitStart() {
        SchemaRegistry registry = SchemaRegistry.at(root, null);
        await("see target/apicurio.log")
                .atMost(Server.PATIENCE)
                .pollInterval(Duration.ofMillis(500))
                .ignoreExceptions()
                .failFast(() -> !process.isAlive())
                .until(() -> registry.subjects(false).isEmpty());
        return registry;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
