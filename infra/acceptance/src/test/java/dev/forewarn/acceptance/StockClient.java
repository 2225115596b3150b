package dev.forewarn.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** An unmodified client of the Schema Registry API, in a process of its own. Each request gets a new client, with empty caches. */
final class StockClient implements AutoCloseable {
    private static final Path PROGRAMS = Server.ROOT.resolve("infra/acceptance/src/test/clients");

    private final String name;
    private final Process process;
    private final BufferedWriter requests;
    private final BufferedReader answers;

    private StockClient(String name, Path folder, String... command) throws IOException {
        this.name = name;
        this.process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("errors.log").toFile()))
                .start();
        this.requests = process.outputWriter(StandardCharsets.UTF_8);
        this.answers = process.inputReader(StandardCharsets.UTF_8);
    }

    /**
     * Installs the Node clients under {@code target}, and starts all three.
     *
     * @param python a folder with a Python that has Confluent's client, and with {@code protoc}
     */
    static List<StockClient> startAll(Path python) throws IOException, InterruptedException {
        Path folder = Server.ROOT.resolve("infra/acceptance/target/clients");
        FileSystemUtils.copyRecursively(PROGRAMS, folder);
        run(folder, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline");
        run(
                folder,
                python.resolve("protoc").toString(),
                "--python_out=.",
                "--descriptor_set_out=shop.binpb",
                "--include_imports",
                "shop/order.proto",
                "shop/money.proto");
        return List.of(
                new StockClient("python", folder, python.resolve("python").toString(), "confluent.py"),
                new StockClient("node", folder, "node", "confluent.js"),
                new StockClient("kafkajs", folder, "node", "kafkajs.js"));
    }

    /** An object with the {@code result}, or with the {@code error} that the client raised. */
    JsonNode ask(ObjectNode request) {
        try {
            requests.write(request + "\n");
            requests.flush();
            String line = answers.readLine();
            assertThat(line)
                    .as("%s has ended; see target/clients/errors.log", name)
                    .isNotNull();
            return JsonMapper.shared().readTree(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonNode result(ObjectNode request) {
        JsonNode answer = ask(request);
        assertThat(answer.has("result"))
                .as("%s on %s: %s", name, request.get("topic"), answer)
                .isTrue();
        return answer.get("result");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public String toString() {
        return name;
    }

    private static void run(Path folder, String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
