package dev.forewarn.standalone.cli;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.ContractEvent;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.ServiceName;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.sweep.PeriodicTask;
import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.Orders;
import dev.forewarn.standalone.Reply;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperationCommandsTest {
    private final Orders orders = new Orders();

    @TempDir
    private Path folder;

    @Test
    void aViewIsRebuiltWhileWritesGoOnAndNoListIsHalfFull() {
        Terminal admin = new Terminal(ADMIN, folder);
        String owned = "/contracts?owner=" + orders.owner;
        String before = orders.owner.get("/teams?limit=1000").body();
        MongoCollection<Document> teams =
                TestSite.bean(ServiceName.REGISTRY, MongoDatabase.class).getCollection("teams");
        teams.insertOne(teams.findOneAndDelete(Filters.eq(orders.owner.team())).append("_id", "a-ghost"));
        assertThat(orders.owner.get("/teams?limit=1000").body()).isNotEqualTo(before);

        assertThat(admin.run("views rebuild registry/teams registry/team")
                        .exits(2)
                        .err())
                .contains("nothing was rebuilt");
        ADMIN.post("/registry-log/views/team/rebuild").refused(404, "view-not-found");
        PeriodicTask rebuilder = TestSite.context(ServiceName.REGISTRY).getBean("rebuilding", PeriodicTask.class);
        rebuilder.stop();
        Reply meanwhile;
        Key late;
        try {
            admin.ok("views rebuild registry/teams --no-wait");
            meanwhile = orders.owner.get(owned);
            late = TestSite.team("late");
            assertThat(admin.ok("views")).containsPattern("registry/teams +rebuilding: 0 of");
        } finally {
            rebuilder.start();
        }
        assertThat(admin.ok("views rebuild registry/teams")).contains("Rebuilt registry/teams.");

        assertThat(meanwhile.refused(503, "views-rebuilding").header("Retry-After"))
                .isEqualTo("2");
        List<String> listed = orders.owner.get("/teams?limit=1000").each("/items", "id");
        assertThat(listed)
                .contains(orders.owner.team(), late.team())
                .doesNotHaveDuplicates()
                .isSorted();
        assertThat(teams.countDocuments(Filters.eq("a-ghost"))).isZero();
        assertThat(admin.ok("views"))
                .containsPattern("registry/teams +following")
                .contains("notification/audit-trail", "migration/locations");
    }

    @Test
    void aParkedMessageIsListedWithItsCauseAndLeavesWhenItCanBeHandled() {
        Terminal admin = new Terminal(ADMIN, folder);
        MongoCollection<Document> parking =
                TestSite.bean(ServiceName.NOTIFICATION, MongoDatabase.class).getCollection("parked");
        Envelope sound = Envelope.of(
                ServiceName.REGISTRY,
                0,
                TestSite.now(),
                "admin",
                null,
                new ContractEvent.ContractRegistered(new ContractId(orders.id), new TeamId(orders.owner.team())));
        String json = EventJson.MAPPER.writeValueAsString(sound);
        Document parked = new Document("_id", sound.id())
                .append("line", "registry/" + orders.id)
                .append("contract", orders.id)
                .append("number", 0L)
                .append("why", "Not tried yet");
        TestSite.logHeads();
        parking.insertOne(parked.append("message", json.replace("\"owner\":\"", "\"owner\":\"No Team ")));
        try {
            assertThat(admin.run("parked --retry").exits(1).out())
                    .contains("notification", "registry-0", orders.id, "not a valid team id");
            assertThat(ADMIN.get("//actuator/prometheus")
                            .body()
                            .lines()
                            .filter(line -> line.startsWith("forewarn_inbox")))
                    .anyMatch(line -> line.matches(".*\"notification\"} [1-9].*"));
        } finally {
            // The inbox may be writing the unsound one back just now.
            await().atMost(Duration.ofSeconds(30)).pollDelay(Duration.ZERO).until(() -> {
                parking.updateOne(Filters.eq(sound.id()), Updates.set("message", json));
                return admin.run("parked --retry").status() == 0;
            });
        }
        assertThat(admin.ok("parked")).contains("No message is parked.");
    }
}
