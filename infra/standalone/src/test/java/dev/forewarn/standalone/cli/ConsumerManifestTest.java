package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ConsumerManifestTest {
    private Scene scene;
    private Terminal billing;

    @BeforeEach
    void setTheScene(@TempDir Path folder) {
        scene = Scene.in(folder);
        billing = scene.billing();
    }

    @Test
    void aManifestIsAppliedAndPrunesOnlyOnRequest() {
        String refunds = TestSite.unique("refunds");
        scene.owner()
                .ok(
                        "publish %",
                        scene.owner()
                                .write(
                                        "refunds.yaml",
                                        Doc.of(refunds, scene.owner().team())));
        billing.ok("subscribe % --consumer invoices", refunds);

        assertThat(billing.ok("subscribe -f %", manifest("[1]", "total")))
                .endsWith("/invoices subscribes to " + scene.id() + " v1: total.\n");
        assertThat(billing.ok("status %", refunds)).contains("/invoices  v1: all fields");
        assertThat(billing.run("subscribe --prune -f %", manifest("[1]", "totl"))
                        .exits(2)
                        .err())
                .contains("consumer.yaml:3:", "totl");
        assertThat(billing.ok("subscribe --prune -f %", manifest("v1", "total")))
                .contains("no longer subscribes to " + refunds);
        assertThat(billing.ok("status %", refunds)).doesNotContain("/invoices");
    }

    @TestFactory
    Stream<DynamicTest> p7_theCheckKnowsTheFieldsThatASubscriptionDoes() {
        scene.owner()
                .ok(
                        "publish %",
                        scene.save(scene.doc()
                                .version("1.1.0")
                                .with("extra", "logicalType: object")
                                .with("sku", "logicalType: string, physicalName: ART_NR")));

        return Stream.concat(
                Stream.of("total", "ORDERS.Total", "orders", "extra.anything", "art_nr", "\"*\"")
                        .map(field -> checkAndSubscribe(field, 0, 0)),
                Stream.of("order_id.nonsense", "totl", "refunds.total").map(field -> checkAndSubscribe(field, 1, 2)));
    }

    private DynamicTest checkAndSubscribe(String field, int checkStatus, int subscribeStatus) {
        return dynamicTest(field, () -> {
            billing.run("check --consumer %", manifest("[1]", field)).exits(checkStatus);
            billing.run("subscribe -f %", manifest("[1]", field)).exits(subscribeStatus);
        });
    }

    @Test
    void aFieldFailsOnceItsSunsetIsCloseAndOnlyForThoseThatUseIt() {
        scene.owner()
                .ok(
                        "deprecate % --field customer_id --replacement order_id --sunset %",
                        scene.id(), TestSite.now().plus(Duration.ofDays(31)));
        assertThat(billing.ok("check --consumer %", manifest("[1]", "customer_id")))
                .contains("consumer.yaml:5:14: warning:", "(in 31 days)");

        TestSite.advanceDays(1);
        assertThat(billing.run("check --consumer %", manifest("[1]", "customer_id"))
                        .exits(1)
                        .out())
                .contains("error:", "Use orders.order_id");
        billing.ok("check --within 7d --consumer %", manifest("[1]", "customer_id"));
        billing.ok("check --consumer %", manifest("[1]", "total"));

        billing.ok("subscribe -f %", manifest("[1]", "total"));
        TestSite.advanceDays(30);
        assertThat(billing.run("check --consumer %", manifest("[1]", "customer_id"))
                        .exits(1)
                        .out())
                .contains("customer_id is retired");
    }

    @Test
    void aProposalWarnsAndAMajorThatIsRetiredOrMissingFails() {
        String proposal = scene.propose(scene.renamed().inPlace());
        assertThat(billing.ok("check --consumer %", manifest("[1]", "customer_id")))
                .contains("2.0.0 is proposed", scene.notice());

        billing.ok("ack % --ready", scene.notice());
        scene.owner().ok("publish %", proposal);
        assertThat(billing.run("check --consumer %", manifest("[1, 3]", "total"))
                        .exits(1)
                        .out())
                .contains("v1 is retired. Use v2.", "has no v3.");
    }

    @Test
    void aDeprecatedMajorFailsOnlyAConsumerThatIsNewToIt() {
        scene.owner().ok("deprecate % --major 1", scene.id());
        billing.ok("check --consumer %", manifest("[1]", "total"));

        billing.ok("unsubscribe % --consumer invoices", scene.id());

        assertThat(billing.run("check --consumer %", manifest("[1]", "total"))
                        .exits(1)
                        .out())
                .contains("takes no new subscriptions");
    }

    @Test
    void p7_aManifestOfAnUnregisteredTeamFailsTheCheckAsItFailsToSubscribe() {
        Terminal admin = new Terminal(TestSite.ADMIN, billing.folder());
        Path manifest = admin.write(
                "theirs.yaml",
                "{team: nobody, consumer: a, subscriptions: [{contract: %s, majors: [1]}]}".formatted(scene.id()));

        assertThat(admin.run("check --consumer %", manifest).exits(1).out()).contains("nobody is not registered");
        assertThat(admin.run("subscribe -f %", manifest).exits(2).err()).contains("nobody is not registered");
    }

    @Test
    void aMistakeInAManifestIsNamedWithItsPlace() {
        Map.of(
                        "consumer: a\nsubscriptions:\n  - {contract: b, majors: [1], feilds: [c]}",
                                ":3:32: unknown key 'feilds'",
                        "consumer: a\nsubscriptions:\n  - {contract: b, majors: [1.2.0]}", "'1.2.0' is no major",
                        "consumer: a\nsubscriptions:\n  - {contract: b, majors: [1], fields: []}", "'fields' is empty",
                        "consumer: a\nsubscriptions: [{contract: b, majors: 1}, {contract: b, majors: 2}]",
                                "b is listed twice",
                        "consumer: a\nconsumer: b\nsubscriptions: []", ":2:1: ",
                        "subscriptions: []", "'consumer' is missing",
                        "", "one document")
                .forEach((text, message) -> assertThat(billing.run("subscribe -f %", billing.write("bad.yaml", text))
                                .exits(2)
                                .err())
                        .contains(message));
    }

    private Path manifest(String majors, String field) {
        return billing.write("consumer.yaml", """
                consumer: invoices
                subscriptions:
                  - contract: %s
                    majors: %s
                    fields: [%s]
                """.formatted(scene.id(), majors, field));
    }
}
