package dev.forewarn.acceptance.fault;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/** What a run has done, as lines of a topic and a value. It is beside the data, so a later run goes on from it. */
final class Journal {
    private final Path file;
    private final List<String> lines = new ArrayList<>();

    Journal(Path folder) throws IOException {
        file = Files.createDirectories(folder).resolve("journal.txt");
        if (Files.exists(file)) {
            lines.addAll(Files.readAllLines(file));
        }
    }

    Path beside(String name) {
        return file.resolveSibling(name);
    }

    synchronized void add(String topic, Object value) {
        String line = topic + "\t" + value;
        try {
            Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        lines.add(line);
    }

    synchronized List<String> all(String topic) {
        return lines.stream()
                .filter(line -> line.startsWith(topic + "\t"))
                .map(line -> line.substring(topic.length() + 1))
                .toList();
    }

    /** What the first run found out. */
    String once(String topic, Supplier<Object> first) {
        if (all(topic).isEmpty()) {
            add(topic, first.get());
        }
        return all(topic).get(0);
    }

    /** A program keeps its port for good. It is below those that the system gives to outgoing connections. */
    int port(String program) {
        return Integer.parseInt(once(
                "port of " + program,
                () -> ThreadLocalRandom.current()
                        .ints(1000, 20_000, 30_000)
                        .filter(port -> lines.stream().noneMatch(line -> line.endsWith("\t" + port)) && free(port))
                        .findFirst()
                        .orElseThrow()));
    }

    private static boolean free(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
