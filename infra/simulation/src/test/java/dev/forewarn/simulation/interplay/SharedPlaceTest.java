package dev.forewarn.simulation.interplay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A second contract at a table gets the readers of that table. */
class SharedPlaceTest extends ThreeServicesFixture {
    private static final String BIGINT = "{name: amount, physicalType: bigint}";
    private static final String TEXT = "{name: amount, physicalType: text}";
    private static final String TABLE = "sales.orders";

    private final ApiUser billing = team("billing");

    @BeforeEach
    void givenTheContract() {
        team("checkout");
    }

    @Test
    void p12_aSecondContractGetsTheReadersThatThePlaceHasAlready() {
        String first = "first";
        register(owner, first, TABLE).expect(201);
        readTable();
        register(owner, ORDERS, "shop." + TABLE).expect(201);

        Response proposal = proposeAt("2.0.0", TABLE, TEXT).expect(201);
        assertThat(proposal.at("/state")).isEqualTo("OPEN");
        assertThat(proposal.each("/consumers", "consumer")).containsExactly("report");
        assertThat(owner.get("/readers?contract=" + first).each("/items", "consumer"))
                .containsExactly("report");
    }

    @Test
    void p12_aReadThatFollowsARegistrationAtOnceCountsForIt() {
        String first = "first";
        register(owner, first, TABLE).expect(201);
        advance(TICK);
        register(owner, ORDERS, TABLE).expect(201);
        readTable();

        assertThat(send(owner, "checks", file(ORDERS, "2.0.0", TABLE, TEXT)).each("/affected", "consumer"))
                .containsExactly("report");
    }

    private Response register(ApiUser team, String contract, String at) {
        return team.upload("POST", "/contracts", file(contract, "1.0.0", at, BIGINT));
    }

    private Response proposeAt(String version, String at, String field) {
        return send(owner, "proposals", file(ORDERS, version, at, field));
    }

    private Response send(ApiUser key, String route, String file) {
        return key.upload("POST", "/contracts/orders/" + route, file);
    }

    private static String file(String contract, String version, String at, String field) {
        return """
                apiVersion: v3.1.0
                kind: DataContract
                id: %s
                version: %s
                status: active
                schema: [{name: orders, %sproperties: [%s]}]
                """.formatted(contract, version, at.isEmpty() ? "" : "physicalName: " + at + ", ", field);
    }

    private void readTable() {
        billing.post("/reads", "{'reads': [{'location': 'table:%s', 'consumer': 'report'}]}", TABLE)
                .expect(202);
    }
}
