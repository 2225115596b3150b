package dev.forewarn.simulation.interplay;

import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Lag may delay, and must never allow. */
class OutageTest extends ThreeServicesFixture {

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void p11_theGatesShutWhileAnotherServiceIsNotHeardAndSafeChangesDoNotWait() {
        givenContract(Doc.of("ending", "checkout"));
        String retire = "/deprecations/"
                + owner.post("/deprecations", "{'contract': 'ending', 'major': 1}")
                        .at("/id") + "/retire";
        advanceDays(14);
        stopInboxOf(ServiceName.REGISTRY);
        stopInboxOf(ServiceName.MIGRATION);
        world.jump(Duration.ofMinutes(1));

        publishAtOnce(v1.version("1.0.1"));
        String publish = givenProposal(v1.renamed()) + "/publish";
        for (String gate : List.of(publish, retire)) {
            assertThat(owner.post(gate, "{'reason': 'Nobody reads it'}")
                            .expect(409)
                            .blockers())
                    .containsOnly("null SERVICE_LAGGING");
        }

        world.settle();
        assertThat(majors()).as("the proposal goes on by itself").containsExactly("1 DEPRECATED", "2 ACTIVE");
        owner.post(retire).expect(200);
    }

    @Test
    void p11_aReadThatWasAcknowledgedShutsTheGateUntilTheRegistryHasHandledIt() {
        ApiUser billing = team("billing");
        Doc inPlace = v1.version("2.0.0").inPlace().without("total");
        stopInboxOf(ServiceName.REGISTRY);
        read(billing, "invoices", 1, "total");
        clock.advance(TICK);

        check(inPlace).thenBlockedBy("null SERVICE_LAGGING");
        String proposal = givenProposal(inPlace);
        owner.get(proposal).thenBlockedBy("null SERVICE_LAGGING");

        world.settle();
        advance(TICK);
        assertThat(titles(billing, "PROPOSAL")).hasSize(1);
        owner.post(proposal + "/publish", "{'reason': 'It came late'}")
                .expect(409)
                .thenBlockedBy("invoices NOTICE_RUNNING");
        answer(billing, READY);
        advance(TICK);
        assertThat(owner.get(proposal).at("/state"))
                .as("it now waits for its owner")
                .isEqualTo("OPEN");
    }

    @Test
    void p11_aRiskyMinorWaitsForTheNewsGoesOnByItselfAndHoldsUpNoOtherContract() {
        ApiUser billing = team("billing");
        Doc other = Doc.of("other", "checkout");
        givenContract(other);
        stopInboxOf(ServiceName.REGISTRY);
        read(billing, "invoices", 1, "country");

        String proposal = givenProposal(risky(v1));
        assertThat(owner.upload("POST", "/contracts/other/proposals", risky(other))
                        .at("/state"))
                .isEqualTo("PUBLISHED");

        world.settle();
        advance(TICK);
        assertThat(owner.get(proposal).at("/state")).isEqualTo("PUBLISHED");
        assertThat(titles(billing, "INFO")).singleElement().asString().contains("1.1.0 was published");
    }

    private static Doc risky(Doc v1) {
        return v1.version("1.1.0").with("country", "logicalType: string, description: Where it is billed");
    }

    private void stopInboxOf(ServiceName service) {
        service.others().forEach(source -> world.hold(service, source.toString()));
        world.hold(service, "signals");
    }
}
