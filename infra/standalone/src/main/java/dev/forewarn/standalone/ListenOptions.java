package dev.forewarn.standalone;

import dev.forewarn.standalone.setting.StandaloneSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that {@code serve} and {@code demo} share, and the start of their server. */
final class ListenOptions {
    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port; 0 takes a free one (default: ${DEFAULT-VALUE}).")
    private int port = 8080;

    @Option(names = "--address", description = "The address to listen on (default: ${DEFAULT-VALUE}).")
    private String address = "127.0.0.1";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable")
    private boolean help;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    StandaloneSettings settings() {
        return StandaloneSettings.of(command);
    }

    /** Starts a server that runs until the process is told to stop. */
    StandaloneServer start(Path data, Clock clock, List<String> own, Runnable afterStop) {
        List<String> settings = settings().flags();
        StandaloneOptions options = new StandaloneOptions(
                address,
                port,
                data,
                clock,
                Stream.concat(settings.stream(), own.stream().filter(setting -> !isAmong(settings, setting)))
                        .toList());
        requireFreePort();
        StandaloneServer server = StandaloneServer.start(options);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.close();
            afterStop.run();
        }));
        return server;
    }

    private static boolean isAmong(List<String> settings, String setting) {
        String name = setting.substring(0, setting.indexOf('=') + 1);
        return settings.stream().anyMatch(given -> given.startsWith(name));
    }

    /** A taken port is the commonest failure, and the services would find it only after some seconds. */
    private void requireFreePort() {
        try {
            new ServerSocket(port, 1, InetAddress.getByName(address)).close();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot listen on %s:%d (%s). Choose another with --port.".formatted(address, port, e.getMessage()),
                    e);
        }
    }
}
