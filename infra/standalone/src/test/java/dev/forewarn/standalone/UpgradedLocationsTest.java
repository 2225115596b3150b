package dev.forewarn.standalone;

import static dev.forewarn.standalone.subject.Topic.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.standalone.subject.Topic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The rules of promises and places hold for what the first release stored. */
class UpgradedLocationsTest {
    private static UpgradedSite site;

    private final Key checkout = site.team("checkout");
    private final Key billing = site.team("billing");

    @BeforeAll
    static void upgrade() throws IOException {
        site = new UpgradedSite(
                Path.of("src/test/fixtures/format-1/places"),
                UpgradedSite.Origin.BACKUP,
                Instant.parse("2027-01-06T09:00:00Z"));
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @Test
    void aDroppedLocationIsStillOccupiedAndRead() {
        billing.post("/reads", "{'reads': [{'location': 'table:shop.sales.dropped', 'consumer': 'report'}]}")
                .expect(202);

        assertThat(checkout.get("/readers?contract=dropped").each("/items", "consumer"))
                .containsExactly("report");
        billing.upload("POST", "/contracts", file("copy", "1.0.0", "physicalName: shop.sales.dropped,", ""))
                .refused(409, "location-taken");
    }

    @Test
    void aDroppedTypeIsStillPromisedAndOneThatWasChangedHoldsNothingUp() {
        checkout.upload("POST", "/contracts/dropped/proposals", file("dropped", "1.2.0", "", "physicalType: text"))
                .refused(409, "needs-new-major");
        checkout.upload(
                        "POST",
                        "/contracts/retyped/proposals",
                        file("retyped", "1.3.0", "", "physicalType: text, unique: true"))
                .expect(201);
    }

    @Test
    void aSubjectThatWasTakenWithASettingGoesToItsContract() {
        assertThat(checkout.get("/subjects?contract=taken").each("/items", "owner", "contracts/0"))
                .containsExactly("checkout taken");
        fails(new Topic(site.team("partner"), "taken-value").register("'string'"), 40301);
        fails(new Topic(checkout, "taken-value").register("'string'"), 40901);
    }

    @Test
    void aKeyThatHadNoGateGetsIt() {
        assertThat(checkout.get("/subjects/keyed-key").at("/contracts/0")).isEqualTo("keyed");
        fails(new Topic(checkout, "keyed-key").register("'long'"), 40901);
    }

    private static String file(String id, String version, String model, String field) {
        return """
                apiVersion: v3.1.0
                kind: DataContract
                id: %s
                version: %s
                status: active
                schema: [{name: %1$s, %3$s properties: [{name: amount, %4$s}]}]
                """.formatted(id, version, model, field);
    }
}
