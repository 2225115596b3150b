package dev.forewarn.standalone.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ServiceName;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Doubles the catalogue of {@code serve} until it fills half its heap, and so shows when to leave the embedded engines. */
class EmbeddedBenchmark {
    private static final int FIRST = 50;
    private static final int HALF_THE_HEAP = 256;

    @Test
    void embeddedSiteThatKeepsDoubling(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws IOException, InterruptedException {
        try (OneProcess site = new OneProcess(folder)) {
            System.out.printf("Empty, it starts in %.0f s%n", site.restart());
            Stock stock = new Stock(site, 0);
            long heap = 0;
            for (int contracts = FIRST; heap < HALF_THE_HEAP; contracts *= 2) {
                stock.growTo(contracts);
                new Questions(site, stock)
                        .latencies()
                        .forEach((name, p95) -> System.out.printf("p95 of %s: %.1f ms%n", name, p95));
                heap = site.heapMegabytes(ServiceName.REGISTRY);
                System.out.printf("%,d contracts, %,d events: %d MB of heap%n", contracts, site.events(), heap);
            }
            long events = site.events();
            System.out.printf("Filled, it starts in %.0f s%n", site.restart());
            assertThat(site.events()).isEqualTo(events);
        }
    }
}
