package dev.forewarn.standalone.scale;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.Source;
import dev.forewarn.platform.view.Patience;
import dev.forewarn.standalone.Doc;
import dev.forewarn.standalone.Key;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Shows what grows with the catalogue, and what a command costs. Run by the profile {@code scale}. */
@TestMethodOrder(MethodOrderer.MethodName.class) // The catalogue comes first, as it needs an empty site.
class ScaleBenchmark {
    /** The smaller catalogue. The larger is ten times that. */
    private static final int CONTRACTS = Integer.getInteger("scale.contracts", 1000);

    /** The versions of the long contract, and its consumers. */
    private static final int HISTORY = Integer.getInteger("scale.history", 1000);

    private static final Duration ROUND = Duration.ofSeconds(Integer.getInteger("scale.seconds", 30));

    private static final List<Rebuilt> REBUILT = List.of(
            new Rebuilt(Source.REGISTRY, "catalogue", "contracts"),
            new Rebuilt(Source.NOTIFICATION, "audit-trail", "audit"));

    private static Cluster cluster;

    private final SoftAssertions targets = new SoftAssertions();

    private record Rebuilt(Source service, String name, String collection) {}

    @BeforeAll
    static void start(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws IOException {
        cluster = new Cluster(folder);
        cluster.start();
    }

    @AfterEach
    void checkTargets() {
        targets.assertAll();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void catalogueOfTenTimesTheSize() throws IOException, InterruptedException {
        Stock stock = new Stock(cluster);
        Questions questions = new Questions(cluster, stock);
        stock.growTo(CONTRACTS);
        questions.latencies();
        Map<String, Double> smallLatencies = questions.latencies();
        describe(CONTRACTS);
        REBUILT.forEach(this::rebuild);
        Map<Rebuilt, Double> smallRebuilds = REBUILT.stream().collect(Collectors.toMap(view -> view, this::rebuild));

        stock.growTo(10 * CONTRACTS);
        questions.latencies().forEach((name, large) -> {
            double small = smallLatencies.get(name);
            System.out.printf("p95 of %s: %.1f ms, then %.1f ms: %.2f times%n", name, small, large, large / small);
            targets.assertThat(large).as(name).isLessThanOrEqualTo(Math.max(1.5 * small, small + 5));
        });
        describe(10 * CONTRACTS);
        for (Rebuilt view : REBUILT) {
            double small = smallRebuilds.get(view);
            double large = rebuild(view);
            System.out.printf(
                    "Rebuild of %s: %.1f s, then %.1f s: %.1f times%n", view.name(), small, large, large / small);
            targets.assertThat(large).as(view.name()).isLessThanOrEqualTo(12 * small);
        }
    }

    @Test
    void longContractAgainstANewOne() {
        Key owner = Stock.team(cluster, "owner");
        owner.upload("POST", "/contracts", Doc.of("long", "owner")).expect(201);
        Load.share(0, HISTORY, consumer -> Stock.subscribe(owner, "long", "app-" + consumer, "customer_id"));
        IntStream.range(1, HISTORY).forEach(patch -> Stock.publishPatch(owner, "long", patch));
        cluster.settle();

        // In turns, so that both meet the same machine. A new contract takes twenty commands, and is then no longer
        // new.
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
        targets.assertThat(onNew / onLong).isGreaterThanOrEqualTo(0.5);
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
        targets.assertThat(ratio).isGreaterThanOrEqualTo(1.0 / 3);
    }

    private static double twentyCommands(Key owner, String id, int firstPatch) {
        return Load.seconds(() -> IntStream.range(firstPatch, firstPatch + 10).forEach(patch -> {
            Stock.publishPatch(owner, id, patch);
            Stock.subscribe(owner, id, "changing", patch % 2 == 0 ? "total" : "country");
        }));
    }

    /** From the moment that the view begins to be emptied until it has all its rows again. */
    private double rebuild(Rebuilt view) {
        Source service = view.service();
        MongoCollection<Document> rows = cluster.database(service).getCollection(view.collection());
        long before = rows.estimatedDocumentCount();
        rows.updateOne(Filters.empty(), Updates.set("old", true));
        Bson first = Filters.and(Filters.eq(rows.find().first().get("_id")), Filters.eq("old", true));
        Key admin = cluster.admin(service);
        admin.post("/" + service + "-log/views/" + view.name() + "/rebuild").expect(202);
        assertThat(Patience.await(Cluster.PATIENCE, () -> rows.find(first).first() == null))
                .isTrue();
        double seconds = Load.seconds(() -> Patience.await(
                Cluster.PATIENCE,
                () -> cluster.database(service).getCollection("rebuilds").find().first() == null
                        && rows.estimatedDocumentCount() == before));
        cluster.settle();
        return seconds;
    }

    private void describe(int contracts) throws IOException, InterruptedException {
        System.out.printf(
                "%,d contracts, %,d subscriptions, %,d events. Heap in MB:",
                contracts, 10 * contracts, cluster.events());
        for (Source service : Source.values()) {
            System.out.printf(" %s %d", service, cluster.heapMegabytes(service));
        }
        System.out.println();
    }
}
