package dev.forewarn.standalone.scale;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.ServiceName;
import dev.forewarn.platform.view.RealTimeWait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.assertj.core.api.SoftAssertions;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

/** Shows what grows with the catalogue. Run by the profile {@code scale}. */
class CatalogueBenchmark {
    private static final int SMALL = Integer.getInteger("scale.contracts", 1000);
    private static final int LARGE = 10 * SMALL;

    /** Filling takes far longer than measuring, so both catalogues are kept here for the next run. */
    private static final Path FOLDER =
            Path.of(System.getProperty("scale.folder", "target/catalogues")).toAbsolutePath();

    private static final List<Rebuilt> REBUILT = List.of(
            new Rebuilt(ServiceName.REGISTRY, "catalogue", "contracts"),
            new Rebuilt(ServiceName.NOTIFICATION, "audit-trail", "audit"));

    private record Rebuilt(ServiceName service, String name, String collection) {}

    private record Figures(Map<String, Double> p95Millis, Map<String, Double> rebuildSeconds) {}

    @Test
    void catalogueOfTenTimesTheSize() throws IOException, InterruptedException {
        fill(0, SMALL);
        fill(SMALL, LARGE);
        Figures small = measure(SMALL);
        Figures large = measure(LARGE);

        SoftAssertions targets = new SoftAssertions();
        small.p95Millis().forEach((name, before) -> {
            double after = large.p95Millis().get(name);
            System.out.printf("p95 of %s: %.1f ms, then %.1f ms: %.2f times%n", name, before, after, after / before);
            targets.assertThat(after).as(name).isLessThanOrEqualTo(Math.max(1.5 * before, before + 5));
        });
        small.rebuildSeconds().forEach((name, before) -> {
            double after = large.rebuildSeconds().get(name);
            System.out.printf("Rebuild of %s: %.1f s, then %.1f s: %.1f times%n", name, before, after, after / before);
            targets.assertThat(after).as(name).isLessThanOrEqualTo(12 * before);
        });
        targets.assertAll();
    }

    /** Grows a copy of the smaller catalogue, which gets its name only once it is whole. */
    private static void fill(int from, int to) throws IOException, InterruptedException {
        if (Files.exists(folderOf(to))) {
            return;
        }
        Path filling = FOLDER.resolve("filling");
        FileSystemUtils.deleteRecursively(filling);
        Files.createDirectories(filling);
        if (from > 0) {
            FileSystemUtils.copyRecursively(folderOf(from), filling);
        }
        try (Cluster cluster = new Cluster(filling)) {
            cluster.start();
            new Stock(cluster, from).growTo(to);
            describe(cluster, to);
        }
        Files.move(filling, folderOf(to));
    }

    /** Each size gets new processes and the same warm-up, which reaches every contract. */
    private static Figures measure(int contracts) throws IOException, InterruptedException {
        try (Cluster cluster = new Cluster(folderOf(contracts))) {
            cluster.start();
            Questions questions = new Questions(cluster, new Stock(cluster, contracts));
            questions.warmUp(LARGE);
            cluster.settle();
            Figures figures = new Figures(questions.latencies(), new LinkedHashMap<>());
            for (Rebuilt view : REBUILT) {
                rebuild(cluster, view);
                figures.rebuildSeconds().put(view.name(), rebuild(cluster, view));
            }
            describe(cluster, contracts);
            return figures;
        }
    }

    /** From the moment that the view begins to be emptied until it has all its rows again. */
    private static double rebuild(Cluster cluster, Rebuilt view) {
        MongoDatabase database = cluster.database(view.service());
        MongoCollection<Document> rows = database.getCollection(view.collection());
        long before = rows.estimatedDocumentCount();
        rows.updateOne(Filters.empty(), Updates.set("old", true));
        Bson first = Filters.and(Filters.eq(rows.find().first().get("_id")), Filters.eq("old", true));
        cluster.admin(view.service())
                .post("/" + view.service() + "-log/views/" + view.name() + "/rebuild")
                .expect(202);
        await("the emptying of " + view.name(), () -> rows.find(first).first() == null);
        double seconds = Load.seconds(() -> await(
                "the " + before + " rows of " + view.name(),
                () -> database.getCollection("rebuilds").find().first() == null
                        && rows.estimatedDocumentCount() == before));
        cluster.settle();
        return seconds;
    }

    private static void await(String what, BooleanSupplier condition) {
        assertThat(RealTimeWait.await(Cluster.PATIENCE, condition)).as(what).isTrue();
    }

    private static void describe(Cluster cluster, int contracts) throws IOException, InterruptedException {
        System.out.printf(
                "%,d contracts, %,d subscriptions, %,d events. Heap in MB:",
                contracts, 10 * contracts, cluster.events());
        for (ServiceName service : ServiceName.values()) {
            System.out.printf(" %s %d", service, cluster.heapMegabytes(service));
        }
        System.out.println();
    }

    private static Path folderOf(int contracts) {
        return FOLDER.resolve(contracts + "-contracts");
    }
}
