package dev.forewarn.migration.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.embedded.EmbeddedKafka;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real broker on loopback that lets in only clients with TLS and a password. */
public final class SecuredBroker implements AutoCloseable {
    public static final String PASSWORD = "correct-horse";

    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
    private static final String STORE_PASSWORD = "battery-staple";

    private final Path keystore;
    private final List<String> addresses = freeAddresses();
    private KafkaRaftServer server;

    public SecuredBroker(Path folder) throws Exception {
        keystore = folder.resolve("broker.p12");
        makeCertificate();
        startEmpty();
    }

    /** A new cluster at the same address, with none of the data that one before it had. */
    public void startEmpty() throws Exception {
        String data = Files.createTempDirectory(keystore.getParent(), "data").toString();
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .addDirectory(data)
                .setMetadataLogDirectory(data)
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.latestProduction())
                .run();
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings(data), false), Time.SYSTEM);
        server.startup();
    }

    public String servers() {
        return addresses.get(0);
    }

    public Map<String, String> clientProperties(String password) {
        return Map.of(
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                LOGIN + "username=\"forewarn\" password=\"%s\";".formatted(password),
                "ssl.truststore.location",
                keystore.toString(),
                "ssl.truststore.password",
                STORE_PASSWORD);
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }

    private Properties settings(String data) throws IOException {
        Properties settings = new Properties();
        try (InputStream small = EmbeddedKafka.class.getResourceAsStream("kafka.properties")) {
            settings.load(small);
        }
        settings.putAll(Map.of(
                "node.id",
                "1",
                "log.dirs",
                data,
                "listeners",
                "CLIENTS://%s,BROKERS://%s,CONTROLLER://%s".formatted(addresses.toArray()),
                "listener.security.protocol.map",
                "CLIENTS:SASL_SSL,BROKERS:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "inter.broker.listener.name",
                "BROKERS",
                "controller.quorum.voters",
                "1@" + addresses.get(2),
                "sasl.enabled.mechanisms",
                "PLAIN",
                "listener.name.clients.plain.sasl.jaas.config",
                LOGIN + "user_forewarn=\"%s\";".formatted(PASSWORD),
                "ssl.keystore.location",
                keystore.toString(),
                "ssl.keystore.password",
                STORE_PASSWORD));
        settings.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        settings.put("allow.everyone.if.no.acl.found", "true");
        return settings;
    }

    private void makeCertificate() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1".split(" ")));
        command.addAll(List.of("-storepass", STORE_PASSWORD, "-keystore", keystore.toString()));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(keytool.waitFor()).as(said).isZero();
    }

    private static List<String> freeAddresses() throws IOException {
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        try (ServerSocket clients = new ServerSocket(0, 1, loopback);
                ServerSocket brokers = new ServerSocket(0, 1, loopback);
                ServerSocket controller = new ServerSocket(0, 1, loopback)) {
            return Stream.of(clients, brokers, controller)
                    .map(socket -> "127.0.0.1:" + socket.getLocalPort())
                    .toList();
        }
    }
}
