package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.forewarn.client.Forewarn;
import dev.forewarn.client.Operation;
import dev.forewarn.fixture.testing.StandIn;
import dev.forewarn.migration.group.SecuredBroker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Moves a site from the embedded engines to real ones and back. Each backup is taken while a client writes. */
@EnabledIfSystemProperty(named = "forewarn.test.mongodb", matches = ".+")
class MoveDrill {
    private final List<String> acknowledged = new CopyOnWriteArrayList<>();

    @TempDir
    private Path folder;

    @Test
    void aSiteMovesWithAllThatWasAcknowledgedAndFinishesWhatWasUnderWay() throws Exception {
        try (SecuredBroker kafka = new SecuredBroker(folder);
                StandIn outside = new StandIn()) {
            List<String> real = DrillSite.engines(System.getProperty("forewarn.test.mongodb"), kafka);
            Key team;
            String channel;
            try (DrillSite embedded = DrillSite.start(folder.resolve("a"), List.of())) {
                team = embedded.populate();
                team.post("/reads", "{'reads': [{'contract': 'orders', 'major': 1, 'consumer': 'first'}]}")
                        .expect(202);
                channel = team.post(
                                "/channels",
                                "{'team': 'checkout', 'type': 'WEBHOOK', 'target': '%s', 'secret': 'whsec_%s'}",
                                outside.url("hook"),
                                "abcd".repeat(10))
                        .expect(201)
                        .at("/id");
                backUpUnderLoad(embedded, team, "a", List.of());
            }

            assertThat(Operator.run(0, "restore", folder.resolve("a.zip"), "--data", folder.resolve("b"), real))
                    .contains("channels.key");
            try (DrillSite moved = DrillSite.start(folder.resolve("b"), real)) {
                moved.assertWhole(acknowledged);
                backUpUnderLoad(moved, team, "b", real);
                assertThat(Operator.run(2, "restore", folder.resolve("a.zip"), "--data", folder.resolve("b"), real))
                        .contains("another history");
            }

            Operator.run(0, "restore", folder.resolve("b.zip"), "--data", folder.resolve("c"));
            try (DrillSite back = DrillSite.start(folder.resolve("c"), List.of())) {
                back.assertWhole(acknowledged);
                assertThat(back.as(team)
                                .get("/readers?contract=orders&limit=1000")
                                .each("/items", "consumer", "lastSeen"))
                        .anyMatch(reader -> reader.startsWith("first 20"));
                assertThat(back.as(team).post("/channels/" + channel + "/tests").at("/state"))
                        .isEqualTo("DELIVERED");
                rebuildEveryView(back);
                back.assertWhole(acknowledged);
            }
        }
    }

    private void backUpUnderLoad(DrillSite site, Key team, String name, List<String> settings) {
        AtomicInteger written = new AtomicInteger();
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(
                () -> {
                    while (!done.get() && written.get() < 400) {
                        site.subscribe(team, name + written.get()).expect(200);
                        written.incrementAndGet();
                    }
                },
                task -> new Thread(task).start());
        await().atMost(DrillSite.PATIENCE).pollInterval(Duration.ofMillis(5)).until(() -> written.get() >= 20);
        int before = written.get();
        Operator.run(0, "backup", folder.resolve(name + ".zip"), "--data", folder.resolve(name), settings);
        done.set(true);
        writer.join();
        assertThat(written.get()).as("writes during the backup").isGreaterThan(before);
        IntStream.range(0, before).forEach(n -> acknowledged.add(name + n));
    }

    private static void rebuildEveryView(DrillSite site) {
        for (String service : Operation.SERVICES) {
            Operation operation =
                    Forewarn.at(site.admin().site(), site.admin().secret()).operation(service);
            operation.views().forEach(view -> operation.rebuild(view.name()));
            await().atMost(DrillSite.PATIENCE)
                    .until(() -> operation.views().stream().allMatch(view -> view.progress() == null));
        }
    }
}
