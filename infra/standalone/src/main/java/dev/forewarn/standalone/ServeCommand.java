package dev.forewarn.standalone;

import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Start all of Forewarn in one process, keeping its data in a folder.",
        footer = "%nExample:%n  forewarn serve --data /var/lib/forewarn --forewarn.terms.notice=P21D")
final class ServeCommand implements Callable<Integer> {
    @Mixin
    private ListenOptions listenOptions;

    @Option(names = "--data", paramLabel = "DIR", description = "Where the data is kept (default: ${DEFAULT-VALUE}).")
    private Path data = Path.of("forewarn-data");

    @Option(
            names = "--rebuild-views",
            description = "Empty the lists and the audit trail, and fill them again from the logs.")
    private boolean rebuildViews;

    @Override
    public Integer call() throws InterruptedException {
        List<String> own = new ArrayList<>(List.of("--logging.level.forewarn.events=INFO"));
        if (rebuildViews) {
            own.add("--forewarn.rebuild-views=true");
        }
        StandaloneServer server = listenOptions.start(data, Clock.systemUTC(), own, () -> {});
        System.out.println("Forewarn is ready at " + server.url());
        System.out.println("  Console      " + server.url() + "/ui  (sign in with the admin key)");
        System.out.println("  API browser  " + server.url() + "/swagger-ui.html");
        System.out.println("  Admin key    "
                + (System.getenv("FOREWARN_ADMIN_KEY") == null
                        ? "in " + data.resolve("admin.key")
                        : "from FOREWARN_ADMIN_KEY"));
        new CountDownLatch(1).await();
        return 0;
    }
}
