package dev.forewarn.standalone.scale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.Key;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** What a breaking check costs on {@code serve}, at rest and beside a flood of readers, and what doing nothing costs. */
class CheckBenchmark {
    private static final int CALLS = Integer.getInteger("checks.calls", 2000);
    private static final int READERS = Integer.getInteger("checks.readers", 10_000);
    private static final Duration IDLE = Duration.ofSeconds(Integer.getInteger("checks.seconds", 60));
    private static final int WARM_UP_ROUNDS = 3;
    private static final int SUBSCRIBERS = 10;
    private static final int READERS_IN_A_BATCH = 1000;

    /** The flood is over once no log has grown for so long. */
    private static final Duration STILL = Duration.ofSeconds(5);

    private static final Doc ORDERS = Doc.of("orders", "checkout");
    private static final Doc SAFE = ORDERS.version("1.1.0").with("note", "logicalType: string");
    private static final Doc BREAKING = ORDERS.version("2.0.0").without("customer_id");
    private static final Doc CLICKS = Doc.of("clicks", "web");
    private static final Doc VIEWS = Doc.of("views", "web");

    @Test
    void checksAreCheapBesideAFloodAndAnIdleServerIsToo(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws IOException, InterruptedException {
        try (OneProcess site = new OneProcess(folder)) {
            site.restart();
            Key checkout = Stock.team(site, "checkout");
            Key web = Stock.team(site, "web");
            checkout.upload("POST", "/contracts", ORDERS).expect(201);
            web.upload("POST", "/contracts", CLICKS).expect(201);
            web.upload("POST", "/contracts", VIEWS).expect(201);
            IntStream.range(0, SUBSCRIBERS)
                    .forEach(number -> Stock.subscribe(web, "orders", "app-" + number, "customer_id"));
            site.settle();

            // As the checks are warmed up, so is the flood: on two cores the compiler would take one of them.
            flood(site, web, "views");
            double breakingToSafe = compareWithSafe(checkout);
            double floodedToIdle = compareUnderFlood(site, checkout, web);
            double idleShare = idleShareOfACore(site);

            assertSoftly(targets -> {
                targets.assertThat(breakingToSafe).as("breaking to safe").isLessThanOrEqualTo(3);
                targets.assertThat(floodedToIdle).as("flooded to idle").isLessThanOrEqualTo(5);
                targets.assertThat(idleShare).as("idle share of a core").isLessThanOrEqualTo(0.02);
            });
        }
    }

    /** The two take turns, so that other work on the machine slows both. */
    private static double compareWithSafe(Key owner) {
        List<TimedCheck> safe = new ArrayList<>();
        List<TimedCheck> breaking = new ArrayList<>();
        for (int round = 0; round <= WARM_UP_ROUNDS; round++) {
            safe.clear();
            breaking.clear();
            for (int call = 0; call < CALLS; call++) {
                safe.add(TimedCheck.of(owner, SAFE));
                breaking.add(TimedCheck.of(owner, BREAKING));
            }
        }
        assertThat(safe).allMatch(check -> check.affected() == 0);
        assertThat(breaking).allMatch(check -> check.affected() == SUBSCRIBERS && !check.lagging());

        double ratio = percentile(50, breaking) / percentile(50, safe);
        System.out.printf(
                "Median check: breaking %.2f ms, safe %.2f ms. Ratio %.2f, target 3.%n",
                percentile(50, breaking), percentile(50, safe), ratio);
        return ratio;
    }

    private static double compareUnderFlood(OneProcess site, Key owner, Key flooder) {
        List<TimedCheck> idle = Stream.generate(() -> TimedCheck.of(owner, BREAKING))
                .limit(CALLS)
                .toList();

        long start = System.nanoTime();
        CompletableFuture<Long> flood =
                CompletableFuture.supplyAsync(() -> flood(site, flooder, "clicks"), task -> new Thread(task).start());
        List<TimedCheck> flooded = new ArrayList<>();
        while (!flood.isDone()) {
            flooded.add(TimedCheck.of(owner, BREAKING));
        }
        long end = flood.join();
        flooded.removeIf(check -> check.startNanos() - end > 0);
        assertThat(flooded).allMatch(check -> check.affected() == SUBSCRIBERS);
        assertThat(TimedCheck.of(flooder, CLICKS.version("2.0.0").without("total"))
                        .affected())
                .as("the readers that the registry knew when the flood seemed over")
                .isEqualTo(READERS);

        double ratio = percentile(95, flooded) / percentile(95, idle);
        System.out.printf(
                "p95 of a breaking check: %.2f ms beside %,d new readers, %.2f ms idle. Ratio %.2f, target 5.%n",
                percentile(95, flooded), READERS, percentile(95, idle), ratio);
        System.out.printf(
                "The flood took %.0f s. Of its %,d checks, %,d answered SERVICE_LAGGING, and the slowest took %.0f ms.%n",
                (end - start) / 1e9,
                flooded.size(),
                flooded.stream().filter(TimedCheck::lagging).count(),
                percentile(100, flooded));
        return ratio;
    }

    /** Reports the readers, and returns the {@link System#nanoTime} at which a log last grew. */
    private static long flood(OneProcess site, Key team, String contract) {
        for (int first = 0; first < READERS; first += READERS_IN_A_BATCH) {
            String reads = IntStream.range(first, Math.min(READERS, first + READERS_IN_A_BATCH))
                    .mapToObj(job -> "{'contract': '%s', 'major': 1, 'consumer': 'job-%d'}".formatted(contract, job))
                    .collect(Collectors.joining(","));
            team.post("/reads", "{'reads': [" + reads + "]}").expect(202);
        }
        long grewAt = System.nanoTime();
        for (long events = site.events(); System.nanoTime() - grewAt < STILL.toNanos(); ) {
            long lookedAt = System.nanoTime();
            LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
            long now = site.events();
            if (now != events) {
                events = now;
                grewAt = lookedAt;
            }
        }
        return grewAt;
    }

    /** All threads count, the compiler's too. The server first gets as long again to finish what the load left. */
    private static double idleShareOfACore(OneProcess site) throws InterruptedException {
        Process server = site.services.get(ServiceName.REGISTRY);
        Thread.sleep(IDLE.toMillis());
        Duration before = server.info().totalCpuDuration().orElseThrow();
        Thread.sleep(IDLE.toMillis());
        Duration used = server.info().totalCpuDuration().orElseThrow().minus(before);

        double share = (double) used.toNanos() / IDLE.toNanos();
        System.out.printf("Idle for %d s: %.2f%% of a core. Target 2%%.%n", IDLE.toSeconds(), 100 * share);
        return share;
    }

    private static double percentile(int percent, List<TimedCheck> checks) {
        double[] millis =
                checks.stream().mapToDouble(TimedCheck::millis).sorted().toArray();
        return millis[Math.min(millis.length - 1, millis.length * percent / 100)];
    }
}
