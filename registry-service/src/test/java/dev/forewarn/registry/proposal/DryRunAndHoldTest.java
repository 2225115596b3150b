package dev.forewarn.registry.proposal;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static dev.forewarn.events.Answer.READY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.ProposalEvent.ProposalAmended;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.registry.RegistryFixture;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Trying a version without publishing it. */
class DryRunAndHoldTest extends RegistryFixture {
    private static final String OPTIONAL = "logicalType: string";

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void p7_aDryRunGivesTheRealCallsVerdictAndStoresNothing() {
        givenSubscriber("billing/invoices", "customer_id");
        Doc safe = v1.version("1.1.0").with("note", OPTIONAL);
        Doc breaking = safe.without("customer_id");
        List<String> outcomes = new ArrayList<>();
        for (Doc doc :
                List.of(v1, safe, breaking.version("1.2.0"), breaking.version("2.0.0"), breaking.version("3.0.0"))) {
            int events = history().size();
            Response dry = check(doc);
            assertThat(history()).hasSize(events);
            Response real = propose(doc);
            assertThat(real.at("/findings")).isEqualTo(dry.at("/findings"));
            assertThat(real.at("/code")).isEqualTo(dry.at("/refusal/code"));
            outcomes.add(dry.at("/verdict") + " " + real.status() + " " + real.at("/state"));
        }
        assertThat(outcomes)
                .containsExactly(
                        "UNCHANGED 200 PUBLISHED",
                        "PUBLISHABLE 201 PUBLISHED",
                        "REFUSED 409 null",
                        "NEEDS_NOTICE 201 OPEN",
                        "REFUSED 409 null");
    }

    @Test
    void p8_aHeldProposalGivesNoticeAndWaitsForItsOwner() {
        ApiUser billing = givenSubscriber("billing/invoices");
        String held = givenProposal(v1.renamed(), "hold=true&autoPublish=true&ref=pr-1");
        String safe = givenProposal(v1.version("1.1.0").with("note", OPTIONAL), "hold=true&ref=pr-2");
        givenAnswer(billing, READY);
        advanceDays(15);
        assertThat(owner.get("/proposals?state=OPEN&contract=orders").each("/items", "version"))
                .containsExactlyInAnyOrder("2.0.0", "1.1.0");

        assertThat(owner.post(held + "/publish").expect(200).at("/state")).isEqualTo("PUBLISHED");
        assertThat(owner.post(safe + "/publish").expect(200).at("/state")).isEqualTo("PUBLISHED");
    }

    @Test
    void p8_aProposalIsAmendedOnlyUnderItsRef() {
        String held = givenProposal(v1.renamed(), "hold=true&ref=pr-1");
        Doc amended = v1.renamed().without("total");
        owner.upload("PUT", held + "?ref=pr-2", amended).thenRefused(409, "ref-mismatch");
        owner.upload("PUT", held, amended).thenRefused(409, "ref-mismatch");
        String checked = owner.get(held).at("/source");

        Response pushed = propose(amended, "hold=true&ref=pr-1").expect(200);
        assertThat(held).endsWith(pushed.at("/id"));
        assertThat(pushed.each("/findings", "rule")).contains("field-removed");
        propose(amended, "hold=true&ref=pr-1").expect(200);
        assertThat(published(ProposalAmended.class)).map(ProposalAmended::ref).containsExactly("pr-1");
        owner.post(held + "/publish", "{'source': '%s'}", checked).thenRefused(409, "proposal-amended");
    }

    @Test
    void h1_aDecisionAndARefusalAreEventsWithActorTeamTimeReasonAndRefAndNothingElseIs() {
        ApiUser billing = givenSubscriber("billing/invoices");
        String proposal = givenProposal(v1.renamed(), "ref=pr-12");
        Instant refusedAt = now();
        owner.post(proposal + "/publish", "{'reason': 'In a hurry'}").expect(409);
        advanceDays(1);
        givenAnswer(billing, ACKNOWLEDGED);
        owner.post(proposal + "/publish").expect(200);
        List<Envelope> before = history();

        billing.post(proposal + "/withdraw").expect(403);
        check(v1.renamed().version("3.0.0"));

        assertThat(history()).isEqualTo(before);
        TeamId checkout = owner.identity().team();
        assertThat(history("PublicationRefused", "ProposalPublished"))
                .extracting(Envelope::actor, Envelope::actorTeam, Envelope::at, Envelope::reason, Envelope::ref)
                .containsExactly(
                        tuple(owner.id(), checkout, refusedAt, "In a hurry", "pr-12"),
                        tuple(owner.id(), checkout, now(), null, "pr-12"));
    }
}
