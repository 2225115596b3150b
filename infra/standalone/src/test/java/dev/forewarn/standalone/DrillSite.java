package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.migration.group.SecuredBroker;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A site that a drill starts by itself, with one contract on which a breaking change is open. */
record DrillSite(StandaloneServer site) implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(2);
    static final Doc ORDERS = Doc.of("orders", "checkout");

    static DrillSite start(Path data, List<String> settings) {
        List<String> all = new ArrayList<>(settings);
        all.add("--forewarn.channels.allowed-networks=127.0.0.1");
        return new DrillSite(
                StandaloneServer.start(new StandaloneOptions("127.0.0.1", 0, data, Clock.systemUTC(), all)));
    }

    /** The settings for fresh databases on a MongoDB, and a broker that takes only TLS and a password. */
    static List<String> engines(String mongo, SecuredBroker kafka) {
        List<String> settings = new ArrayList<>(List.of(
                "--forewarn.mongodb-uri=" + mongo,
                "--forewarn.database-prefix=drill_" + System.nanoTime(),
                "--forewarn.kafka-servers=" + kafka.servers()));
        kafka.clientProperties(SecuredBroker.PASSWORD)
                .forEach((name, value) -> settings.add("--spring.kafka.properties." + name + "=" + value));
        return settings;
    }

    Key admin() {
        return Key.adminOf(site);
    }

    Key as(Key key) {
        return key.at(site.url());
    }

    /** Returns the key of the team that owns the contract and all its consumers. */
    Key populate() {
        Key team = admin().register("checkout", false);
        team.upload("POST", "/contracts", ORDERS).expect(201);
        subscribe(team, "first").expect(200);
        team.upload(
                        "POST",
                        "/contracts/orders/proposals",
                        ORDERS.version("2.0.0").without("customer_id"))
                .expect(201);
        return team;
    }

    Reply subscribe(Key team, String consumer) {
        return as(team).put("/contracts/orders/subscriptions/checkout/" + consumer, "{'majors': [1]}");
    }

    String proposal() {
        return "/proposals/"
                + admin().get("/proposals?contract=orders").expect(200).at("/items/0/id");
    }

    /** Each consumer has one notice, one deadline and one line in the audit trail, and the logs verify. */
    void assertWhole(Collection<String> acknowledged) {
        List<String> consumers =
                admin().get("/contracts/orders/subscriptions?limit=1000").each("/items", "consumer");
        assertThat(consumers).containsAll(acknowledged);
        await().atMost(PATIENCE).untilAsserted(() -> {
            assertThat(admin().get("/notices?contract=orders&kind=PROPOSAL&limit=1000")
                            .each("/items", "consumer"))
                    .containsExactlyInAnyOrderElementsOf(consumers);
            assertThat(admin().get(proposal()).each("/consumers", "deadline"))
                    .hasSameSizeAs(consumers)
                    .doesNotContain("null");
            assertThat(admin().get("/audit?type=SubscriptionChanged&limit=1000").each("/items", "id"))
                    .hasSameSizeAs(consumers);
            assertThat(admin().get("/readers?contract=orders&limit=1000").each("/items", "consumer"))
                    .containsAll(consumers);
            assertThat(admin().get("//actuator/health").at("/status")).isEqualTo("UP");
        });
        assertThat(admin().post("/audit/verifications").at("/valid")).isEqualTo("true");
    }

    @Override
    public void close() {
        site.close();
    }
}
