package dev.forewarn.acceptance.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** A process of this run's own, which can be killed, paused and started again. */
final class Program implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("forewarn.root"));
    static final Duration PATIENCE = Duration.ofMinutes(3);

    private final File log;
    private final List<String> command;
    private final Callable<Boolean> ready;
    private volatile Process process;

    /** Starts it, and does not wait. */
    Program(Path log, List<String> command, Callable<Boolean> ready) {
        this.log = log.toFile();
        this.command = command;
        this.ready = ready;
        start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    static List<String> java(String... arguments) {
        Stream<String> options = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote");
        return Stream.concat(options, Stream.of(arguments)).toList();
    }

    Program start() {
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log));
        builder.environment().keySet().removeIf(name -> name.startsWith("FOREWARN_"));
        builder.environment().put("FOREWARN_ADMIN_KEY", Api.ADMIN_KEY);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot run " + command.get(0), e);
        }
        return this;
    }

    void awaitReady() {
        Awaitility.await("see " + log)
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(250))
                .ignoreExceptions()
                .failFast("It ended; see " + log, () -> !process.isAlive())
                .until(ready);
    }

    /** As {@code kill -9} does. */
    void kill() {
        requireAlive();
        close();
    }

    boolean alive() {
        return process.isAlive();
    }

    void requireAlive() {
        assertThat(process.isAlive()).as("It still runs; see %s", log).isTrue();
    }

    void pause() {
        run("kill", "-STOP", String.valueOf(process.pid()));
    }

    void resume() {
        run("kill", "-CONT", String.valueOf(process.pid()));
    }

    /** From now on, a write that reaches further into any file fails. */
    void limitFilesTo(long bytes) {
        run("prlimit", "--pid", String.valueOf(process.pid()), "--fsize=" + bytes);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static void run(String... command) {
        try {
            assertThat(new ProcessBuilder(command).start().onExit().join().exitValue())
                    .as(String.join(" ", command))
                    .isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
