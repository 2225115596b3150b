package dev.forewarn.simulation.interplay;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One history of all three services: a proposal on day 1, an answer on day 2, publication on day 3. */
class HistoryTest extends ThreeServicesFixture {
    private final Instant start = now();
    private final ApiUser billing = team("billing");
    private String proposal;

    @BeforeEach
    void givenTheHistory() {
        givenOrders();
        givenSubscriber("billing/invoices");
        advanceDays(1);
        proposal = givenProposal(v1.renamed(), "ref=pr-12");
        owner.post(proposal + "/publish", "{'reason': 'In a hurry'}").expect(409);
        advanceDays(1);
        answer(billing, ACKNOWLEDGED);
        advanceDays(1);
        owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void h1_aDecisionAndARefusalEachHaveActorTeamTimeReasonAndRef() {

        assertThat(audit("type=PublicationRefused,NoticeAnswered,ProposalPublished")
                        .each("/items", "type", "actor", "team", "at", "reason", "ref"))
                .containsExactly(
                        "PublicationRefused %s %s %s In a hurry pr-12".formatted(owner.id(), owner, day(1)),
                        "NoticeAnswered %s %s %s because null".formatted(billing.id(), billing, day(2)),
                        "ProposalPublished %s %s %s null pr-12".formatted(owner.id(), owner, day(3)));
    }

    @Test
    void h2_historyIsFilteredByProposalTeamActorTypeAndTime() {
        assertThat(types("proposal=" + proposal.substring("/proposals/".length())))
                .startsWith("ProposalOpened")
                .doesNotContain("SubscriptionChanged");
        assertThat(types("actor=" + billing.id()))
                .containsExactly("SubscriptionChanged", "NoticeReached", "NoticeAnswered");
        assertThat(audit("team=" + billing).each("/items", "team")).containsOnly(billing.team());
        assertThat(types("from=%s&to=%s".formatted(day(2), day(2)))).containsExactly("NoticeReached", "NoticeAnswered");
        assertThat(types("from=%s&to=%s".formatted(day(2).plus(TICK), day(3).minus(TICK))))
                .isEmpty();
        owner.get("/audit?type=Published").thenRefused(422, "unknown-type");
    }

    @Test
    void h2_pagesAddUpToTheWhole() {
        List<String> paged = new ArrayList<>();
        for (String cursor = ""; !cursor.equals("null"); ) {
            Response page = billing.get("/audit?limit=4&contract=%s&cursor=%s".formatted(ORDERS, cursor));
            paged.addAll(page.each("/items", "id"));
            cursor = page.at("/next");
        }
        assertThat(paged).hasSizeGreaterThan(8).isEqualTo(audit("").each("/items", "id"));
    }

    @Test
    void h2_aContractIsShownAsItStoodAtAnyInstant() {
        asOf(start.minus(TICK)).thenRefused(404, "contract-not-found");
        assertThat(asOf(day(1).minus(TICK)).each("/openProposals", "id")).isEmpty();
        assertThat(asOf(day(1)).each("/openProposals", "version", "consumers/0/answer", "consumers/0/deadline"))
                .containsExactly("2.0.0 null " + day(15));

        Response before = asOf(day(3).minus(TICK));
        assertThat(before.each("/majors", "latest", "state")).containsExactly("1.0.0 ACTIVE");
        assertThat(before.each("/openProposals", "consumers/0/answer")).containsExactly("ACKNOWLEDGED");

        Response after = asOf(day(3));
        assertThat(after.each("/majors", "latest", "state")).containsExactly("1.0.0 DEPRECATED", "2.0.0 ACTIVE");
        assertThat(after.each("/consumers", "consumer", "major")).containsExactly("invoices 1");
        assertThat(after.each("/deprecations", "state", "sunset")).containsExactly("ANNOUNCED " + day(93));
        assertThat(after.each("/openProposals", "id")).isEmpty();
    }

    private Response asOf(Instant time) {
        return billing.get("/audit/contracts/orders?asOf=" + time);
    }

    private List<String> types(String query) {
        return audit(query).each("/items", "type");
    }

    private Instant day(int number) {
        return start.plus(Duration.ofDays(number));
    }
}
