package dev.forewarn.standalone;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.springframework.util.FileSystemUtils;

/** The temporary data folder of a site that tests start. */
record SiteFolder(Path path) {
    static SiteFolder create() {
        try {
            return new SiteFolder(Files.createTempDirectory("forewarn-test"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Stops the site and deletes the folder while the next tests run. A site takes seconds to stop, nearly all of them
     * idle, since each log follower first finishes its wait for an event.
     */
    void deleteAfter(Runnable stopSite) {
        CompletableFuture<Void> deleted = CompletableFuture.runAsync(
                () -> {
                    stopSite.run();
                    FileSystemUtils.deleteRecursively(path.toFile());
                },
                work -> new Thread(work, "stop-site").start());
        Runtime.getRuntime().addShutdownHook(new Thread(deleted::join));
    }
}
