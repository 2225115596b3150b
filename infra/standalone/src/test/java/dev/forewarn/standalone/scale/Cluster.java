package dev.forewarn.standalone.scale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.forewarn.embedded.EmbeddedKafka;
import dev.forewarn.events.Source;
import dev.forewarn.migration.MigrationApplication;
import dev.forewarn.notification.NotificationApplication;
import dev.forewarn.registry.RegistryApplication;
import dev.forewarn.standalone.Key;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.bson.Document;

/** A replica set of one, a broker, and each service in a process of its own with a heap of 512 MB. All is on loopback. */
final class Cluster implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofHours(2);
    private static final String ADMIN_KEY = "benchmark-admin-key";
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin");

    private final Path folder;
    private final Deque<Process> processes = new ArrayDeque<>();
    private final Map<Source, URI> urls = new EnumMap<>(Source.class);
    private final Map<Source, Process> services = new EnumMap<>(Source.class);
    private final int mongoPort = freePort();
    private final String mongoUri = "mongodb://127.0.0.1:" + mongoPort + "/?directConnection=true";
    private final MongoClient mongo = MongoClients.create(mongoUri);
    private final EmbeddedKafka kafka;

    Cluster(Path folder) {
        this.folder = folder;
        this.kafka = EmbeddedKafka.start(folder.resolve("kafka"));
    }

    void start() throws IOException {
        launch(
                "mongod",
                List.of(
                        System.getProperty("mongod", "mongod"),
                        "--replSet=scale",
                        "--bind_ip=127.0.0.1",
                        "--nounixsocket",
                        "--port=" + mongoPort,
                        "--dbpath=" + Files.createDirectory(folder.resolve("mongo"))));
        MongoDatabase admin = mongo.getDatabase("admin");
        admin.runCommand(new Document("replSetInitiate", new Document()));
        until(() -> admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary"));

        Arrays.stream(Source.values())
                .forEach(service -> urls.put(service, URI.create("http://127.0.0.1:" + freePort())));
        Map<Source, Class<?>> mains = Map.of(
                Source.REGISTRY,
                RegistryApplication.class,
                Source.NOTIFICATION,
                NotificationApplication.class,
                Source.MIGRATION,
                MigrationApplication.class);
        for (Source service : Source.values()) {
            services.put(
                    service,
                    java(
                            mains.get(service),
                            urls.get(service),
                            "--forewarn.kafka-servers=" + kafka.bootstrapServers(),
                            "--forewarn.registry-url=" + urls.get(Source.REGISTRY),
                            "--forewarn.admin-key=" + ADMIN_KEY));
        }
        settle();
    }

    /** Starts the baseline, as a service is started. */
    Key startBare() throws IOException {
        URI url = URI.create("http://127.0.0.1:" + freePort());
        java(BareEndpoint.class, url);
        Key client = new Key(url, "", "", ADMIN_KEY);
        until(() -> client.put("/things/first", "{}").status() == 200);
        return client;
    }

    Key admin(Source service) {
        return at(service, new Key(urls.get(service), "admin", "admin", ADMIN_KEY));
    }

    Key at(Source service, Key key) {
        return new Key(urls.get(service), key.team(), key.id(), key.secret());
    }

    MongoDatabase database(Source service) {
        return mongo.getDatabase("forewarn_" + service);
    }

    long events() {
        return Arrays.stream(Source.values())
                .mapToLong(service -> Long.parseLong(
                        admin(service).get("/" + service + "-log/head").at("/event")))
                .sum();
    }

    /** Until each service has heard all that the others had stored, no log has grown meanwhile, and all views have caught up. */
    void settle() {
        until(() -> {
            long before = events();
            long since = Duration.between(Instant.EPOCH, Instant.now()).toNanos();
            until(() -> Arrays.stream(Source.values())
                    .allMatch(service ->
                            database(service).getCollection("inbox").countDocuments(Filters.gte("currentAt", since))
                                    == 2));
            return events() == before
                    && Arrays.stream(Source.values()).allMatch(service -> metric(service, "forewarn_views_lag{") == 0);
        });
    }

    /** Lets the other services take in the registry's log, so that one turn does not pay for the one before. */
    void catchUp() {
        admin(Source.MIGRATION).get("/deprecations?contract=none");
    }

    /** After a full collection. It includes the caches that would give way if memory ran short. */
    long heapMegabytes(Source service) throws IOException, InterruptedException {
        assertThat(launch(
                                "jcmd",
                                List.of(
                                        JAVA.resolve("jcmd").toString(),
                                        String.valueOf(services.get(service).pid()),
                                        "GC.run"))
                        .waitFor())
                .isZero();
        return (long) metric(service, "jvm_memory_used_bytes{area=\"heap\"") >> 20;
    }

    void until(Callable<Boolean> condition) {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .ignoreExceptionsInstanceOf(CompletionException.class)
                .failFast(
                        "A service has ended. Its log is in " + folder,
                        () -> !services.values().stream().allMatch(Process::isAlive))
                .until(condition);
    }

    private double metric(Source service, String prefix) {
        return admin(service)
                .get("//actuator/prometheus")
                .body()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .reduce(Double::sum)
                .orElseThrow();
    }

    private Process java(Class<?> main, URI url, String... settings) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                JAVA.resolve("java").toString(), "-Xmx512m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError"));
        Stream.of(System.getProperty("scale.jvm", "").split(" "))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                "--server.port=" + url.getPort(),
                "--forewarn.mongodb-uri=" + mongoUri));
        command.addAll(List.of(settings));
        return launch(main.getSimpleName(), command);
    }

    private Process launch(String name, List<String> command) throws IOException {
        processes.push(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile())
                .start());
        return processes.peek();
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        mongo.close();
        for (Process process : processes) {
            process.destroy();
            process.onExit().join();
        }
        kafka.close();
    }
}
