package dev.forewarn.standalone;

import dev.forewarn.client.Forewarn;
import dev.forewarn.standalone.demo.DemoStory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Start all of Forewarn on throwaway data, play the story of a rename, and stay up.",
        footer = "%nExample:%n  forewarn demo --port 9090")
final class DemoCommand implements Callable<Integer> {
    private static final List<String> WATCH_KAFKA =
            List.of("--forewarn.reads.kafka.watch-own=true", "--forewarn.reads.kafka.interval=PT2S");

    @Mixin
    private ListenOptions listening;

    @Option(names = "--empty", description = "Skip the story and its sample data.")
    private boolean empty;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (listening.settings().mongoUri().isPresent()) {
            throw new IllegalArgumentException(
                    "The demo moves its clock, so it never runs on a real database. Unset FOREWARN_MONGODB_URI.");
        }
        Path data = Files.createTempDirectory("forewarn-demo");
        Runnable discard = () -> FileSystemUtils.deleteRecursively(data.toFile());
        StandaloneServer site;
        System.out.println("Starting Forewarn on throwaway data...");
        try {
            site = listening.start(data, new DemoClock(Clock.systemUTC()), WATCH_KAFKA, discard);
        } catch (RuntimeException e) {
            discard.run();
            throw e;
        }
        Map<String, String> keys =
                empty ? Map.of() : DemoStory.play(Forewarn.at(site.url(), site.adminKey()), System.out);
        System.out.println();
        System.out.println("Forewarn is ready at " + site.url() + ". Stop it with Ctrl-C.");
        System.out.println("  Console      " + site.url() + "/ui  (sign in with a key below)");
        System.out.println("  API browser  " + site.url() + "/swagger-ui.html");
        System.out.println("  Kafka        " + site.kafkaServers() + " (its consumer groups are watched)");
        System.out.println("  Admin key    " + site.adminKey());
        keys.forEach((team, key) -> System.out.printf("  %-12s %s%n", team, key));
        new CountDownLatch(1).await();
        return 0;
    }
}
