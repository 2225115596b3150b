package dev.forewarn.registry.contract;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ContractEvent.ConsumerTransferred;
import dev.forewarn.events.ContractEvent.OwnershipTransferred;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.registry.RegistryFixture;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who may change a contract, and how it passes to another team. */
class OwnershipTest extends RegistryFixture {
    private static final String OPTIONAL = "logicalType: string";

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void p1_ownersAndConsumersMustBeRegisteredTeams() {
        Doc orphan = Doc.of("orphan", "nobody");
        admin.upload("POST", "/contracts", orphan).thenRefused(422, "unknown-team");
        admin.put("/contracts/orders/subscriptions/nobody/app", "{'majors': [1]}")
                .thenRefused(422, "unknown-team");
        owner.upload("POST", "/contracts", listing(orphan.id(), "1.0.0", "nobody"))
                .thenRefused(422, "unknown-team");
        admin.get("/contracts/" + orphan.id()).thenRefused(404, "contract-not-found");

        owner.upload("POST", "/contracts", orphan.owner(owner.team())).expect(201);
    }

    @Test
    void p1_onlyTheOwnersTeamChangesAContract() {
        Doc next = v1.version("1.1.0").with("note", OPTIONAL);
        team("other").upload("POST", "/contracts/orders/proposals", next).thenRefused(403, "forbidden");
        publishAtOnce(next);
    }

    @Test
    void p9_aKeyThatIsNotForProductionReadsAndChecksAndChangesNothing() {
        ApiUser staging = owner.with("'production': false");
        Doc next = v1.version("1.1.0").with("note", OPTIONAL);
        staging.get("/contracts/orders").expect(200);
        staging.upload("POST", "/contracts/orders/checks", next).expect(200);

        staging.upload("POST", "/contracts/orders/proposals", next).thenRefused(403, "forbidden");
        staging.post("/teams/" + owner + "/keys", "{'name': 'real'}").thenRefused(403, "forbidden");
    }

    @Test
    void p10_onlyAnAdminsTransferChangesTheOwner() {
        ApiUser heir = team("heir");
        publishAtOnce(v1.version("1.0.1").owner(heir.team()));
        assertThat(contract().at("/owner")).isEqualTo(owner.team());
        String transfer = "{'from': '%s', 'to': '%s', 'contract': '%s'}".formatted(owner, heir, ORDERS);
        owner.post("/transfers", transfer).thenRefused(403, "forbidden");

        admin.post("/transfers", transfer).expect(200);
        admin.post("/transfers", transfer).thenRefused(409, "not-the-owner");
        propose(v1.renamed()).thenRefused(403, "forbidden");
        assertThat(thenPublished(OwnershipTransferred.class).to())
                .isEqualTo(heir.identity().team());
        heir.upload("POST", "/contracts/orders/proposals", v1.renamed()).expect(201);
    }

    @Test
    void p10_aTransferredConsumerKeepsItsDeadlineAndAnswerAndGetsASuffixWhereItsNameIsTaken() {
        ApiUser billing = givenSubscriber("billing/invoices");
        givenSubscriber("heir/invoices", "total");
        Instant deadline = now().plus(NOTICE);
        String proposal = givenProposal(v1.renamed().inPlace());
        givenAnswer(billing, ACKNOWLEDGED);
        advanceDays(3);

        admin.post("/transfers", "{'from': 'billing', 'to': 'heir'}").expect(200);

        assertThat(owner.get(proposal).each("/consumers", "team", "consumer", "answer", "deadline"))
                .containsExactly("heir invoices-billing ACKNOWLEDGED " + deadline);
        assertThat(thenPublished(ConsumerTransferred.class).to()).hasToString("heir/invoices-billing");
    }

    @Test
    void p6_aFileSubscribesATeamOnceAndNeverMovesOrEndsIt() {
        ApiUser billing = team("billing");
        ApiUser support = team("support");
        String id = "listed";
        String subscriptions = "/contracts/" + id + "/subscriptions";
        owner.upload("POST", "/contracts", listing(id, "1.0.0", billing + ", use: Freight Invoices", support.team()))
                .expect(201);
        assertThat(owner.get(subscriptions).each("/items", "team", "consumer"))
                .containsExactly(billing + " freight-invoices", support + " default");

        owner.delete(subscriptions + "/" + support + "/default").thenRefused(403, "forbidden");
        support.delete(subscriptions + "/" + support + "/default").expect(204);
        owner.upload("POST", "/contracts/" + id + "/proposals", listing(id, "2.0.0", support.team()))
                .expect(201);
        assertThat(owner.get(subscriptions).each("/items", "team", "majors")).containsExactly(billing + " [1]");

        admin.delete(subscriptions + "/" + billing + "/freight-invoices").expect(204);
        assertThat(owner.get(subscriptions).each("/items", "team")).isEmpty();
    }

    private String listing(String id, String version, String... consumers) {
        return """
                apiVersion: data-contracts/v1
                kind: DataContract
                metadata: {name: %s, version: "%s", owner: %s, consumers: [%s]}
                schema:
                  format: json-schema
                  definition: {type: object, properties: {id: {type: string}}}
                """.formatted(
                        id,
                        version,
                        owner,
                        Arrays.stream(consumers).map("{team: %s}"::formatted).collect(Collectors.joining(", ")));
    }
}
