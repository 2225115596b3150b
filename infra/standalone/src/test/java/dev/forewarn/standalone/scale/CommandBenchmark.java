package dev.forewarn.standalone.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.Key;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Shows what a command costs. Run by the profile {@code scale}. */
class CommandBenchmark {
    /** The versions of the long contract, and its consumers. */
    private static final int HISTORY = Integer.getInteger("scale.history", 1000);

    private static final Duration ROUND = Duration.ofSeconds(Integer.getInteger("scale.seconds", 30));

    private static Cluster cluster;

    @BeforeAll
    static void start(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws IOException {
        cluster = new Cluster(folder);
        cluster.start();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void longContractAgainstANewOne() {
        Key owner = Stock.team(cluster, "owner");
        owner.upload("POST", "/contracts", Doc.of("long", "owner")).expect(201);
        Load.share(0, HISTORY, consumer -> Stock.subscribe(owner, "long", "app-" + consumer, "customer_id"));
        IntStream.range(1, HISTORY).forEach(patch -> Stock.publishPatch(owner, "long", patch));
        cluster.settle();

        // In turns, so that both meet the same machine. After twenty commands, a contract is no longer new.
        double onLong = 0;
        double onNew = 0;
        int turns = Questions.CALLS / 20;
        for (int turn = 0; turn < turns; turn++) {
            cluster.catchUp();
            String fresh = "new-" + turn;
            owner.upload("POST", "/contracts", Doc.of(fresh, "owner")).expect(201);
            onNew += twentyCommands(owner, fresh, 1);
            cluster.catchUp();
            onLong += twentyCommands(owner, "long", HISTORY + 10 * turn);
        }
        System.out.printf(
                "Commands a second: %.0f on a new contract, %.0f on one with %,d versions and consumers: %.2f of the rate%n",
                20 * turns / onNew, 20 * turns / onLong, HISTORY, onNew / onLong);
        assertThat(onNew / onLong).isGreaterThanOrEqualTo(0.5);
    }

    @Test
    void sixteenClientsAgainstABareEndpoint() throws IOException {
        Key bare = cluster.startBare();
        Key owner = Stock.team(cluster, "busy");
        Load.share(
                0,
                Load.CLIENTS,
                client -> owner.upload("POST", "/contracts", Doc.of("busy-" + client, "busy"))
                        .expect(201));
        // Each command changes a subscription, and so stores an event that both other services take in.
        AtomicIntegerArray sent = new AtomicIntegerArray(Load.CLIENTS);

        double ratio = 0;
        for (String round : List.of("Warm-up", "Warm-up", "Warm-up", "Timed")) {
            double inserts = Load.rate(
                    ROUND,
                    client -> bare.put("/things/app", "{'majors': [1], 'fields': ['total']}")
                            .expect(200));
            double commands = Load.rate(
                    ROUND,
                    client -> Stock.subscribe(
                            owner,
                            "busy-" + client,
                            "app",
                            sent.incrementAndGet(client) % 2 == 0 ? "total" : "country"));
            double behind = Load.seconds(cluster::settle);
            ratio = commands / inserts;
            System.out.printf(
                    "%s: %,.0f inserts and %,.0f commands a second: %.2f of the rate. All had settled %.0f s later.%n",
                    round, inserts, commands, ratio, behind);
        }
        assertThat(ratio).isGreaterThanOrEqualTo(1.0 / 3);
    }

    private static double twentyCommands(Key owner, String id, int firstPatch) {
        return Load.seconds(() -> IntStream.range(firstPatch, firstPatch + 10).forEach(patch -> {
            Stock.publishPatch(owner, id, patch);
            Stock.subscribe(owner, id, "changing", patch % 2 == 0 ? "total" : "country");
        }));
    }
}
