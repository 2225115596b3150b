package dev.forewarn.standalone.scale;

import dev.forewarn.embedded.Loopback;
import dev.forewarn.events.ServiceName;
import dev.forewarn.standalone.Main;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** {@code forewarn serve}, on its embedded engines. */
final class OneProcess extends Installation {

    OneProcess(Path folder) {
        super(folder);
    }

    /** Stops it if it runs, starts it on the same data, and tells in how many seconds it served. */
    double restart() throws IOException {
        close();
        int port = Loopback.freePort();
        Process server = java(Main.class, List.of("serve", "--data=" + folder.resolve("data"), "--port=" + port));
        for (ServiceName service : ServiceName.values()) {
            urls.put(service, URI.create("http://127.0.0.1:" + port));
            services.put(service, server);
        }
        return Load.seconds(
                () -> until(() -> Files.readString(folder.resolve("Main.log")).contains("is ready")));
    }

    /** An audit page waits for the other services, so the logs are at rest once three in a row leave them as they were. */
    @Override
    void settle() {
        until(() -> {
            long before = events();
            IntStream.range(0, 3)
                    .forEach(page -> admin(ServiceName.NOTIFICATION)
                            .get("/audit?limit=1")
                            .expect(200));
            return events() == before;
        });
    }
}
