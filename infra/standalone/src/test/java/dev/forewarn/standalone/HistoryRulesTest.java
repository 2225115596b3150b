package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advanceDays;
import static dev.forewarn.standalone.TestSite.now;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.id.Sha256;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Rules H1 and H2, on one history: a proposal on day 1, an answer on day 2, publication on day 3. */
class HistoryRulesTest {
    private static Orders orders;
    private static Key billing;
    private static Instant start;
    private static String proposal;

    @BeforeAll
    static void makeHistory() {
        start = now();
        orders = new Orders();
        billing = orders.subscriber("invoices");
        advanceDays(1);
        proposal = orders.open(orders.renamed(), "ref=pr-12");
        orders.owner.post(proposal + "/publish", "{'reason': 'In a hurry'}").expect(409);
        advanceDays(1);
        orders.answer(billing, "ACKNOWLEDGED");
        advanceDays(1);
        orders.owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void h1ADecisionAndARefusalEachHaveActorTeamTimeReasonAndRef() {
        Key owner = orders.owner;
        assertThat(orders.audit("type=PublicationRefused,NoticeAnswered,ProposalPublished")
                        .each("/items", "type", "actor", "team", "at", "reason", "ref"))
                .containsExactly(
                        "PublicationRefused %s %s %s In a hurry pr-12".formatted(owner.id(), owner, day(1)),
                        "NoticeAnswered %s %s %s because null".formatted(billing.id(), billing, day(2)),
                        "ProposalPublished %s %s %s null pr-12".formatted(owner.id(), owner, day(3)));
    }

    @Test
    void h1WhatIsNoDecisionLeavesNoTraceAndNoKeyIsInHistory() {
        List<String> before = orders.audit("").each("/items", "id");
        billing.post(proposal + "/withdraw").expect(403);
        orders.check(orders.renamed().version("3.0.0"), "");
        assertThat(orders.audit("").each("/items", "id")).isEqualTo(before);

        String issued = ADMIN.get("/audit?type=KeyIssued&team=" + billing).body();
        assertThat(issued)
                .contains(billing.id())
                .doesNotContain(billing.secret())
                .doesNotContain(Sha256.of(billing.secret()));
    }

    @Test
    void h2HistoryIsFilteredByProposalTeamActorTypeAndTime() {
        assertThat(types("proposal=" + proposal.substring("/proposals/".length())))
                .startsWith("ProposalOpened")
                .doesNotContain("SubscriptionChanged");
        assertThat(types("actor=" + billing.id()))
                .containsExactly("SubscriptionChanged", "NoticeReached", "NoticeAnswered");
        assertThat(orders.audit("team=" + billing).each("/items", "team")).containsOnly(billing.team());
        assertThat(types("from=%s&to=%s".formatted(day(2), day(2)))).containsExactly("NoticeReached", "NoticeAnswered");
        assertThat(types("from=%s&to=%s".formatted(day(2).plus(TICK), day(3).minus(TICK))))
                .isEmpty();
        orders.owner.get("/audit?type=Published").refused(422, "unknown-type");
    }

    @Test
    void h2PagesAddUpToTheWhole() {
        List<String> paged = new ArrayList<>();
        for (String cursor = ""; !cursor.equals("null"); ) {
            Reply page = billing.get("/audit?limit=4&contract=%s&cursor=%s".formatted(orders.id, cursor));
            paged.addAll(page.each("/items", "id"));
            cursor = page.at("/next");
        }
        assertThat(paged).hasSizeGreaterThan(8).isEqualTo(orders.audit("").each("/items", "id"));
    }

    @Test
    void h2AContractIsShownAsItStoodAtAnyInstant() {
        asOf(start.minus(TICK)).refused(404, "contract-not-found");
        assertThat(asOf(day(1).minus(TICK)).each("/openProposals", "id")).isEmpty();
        assertThat(asOf(day(1)).each("/openProposals", "version", "consumers/0/answer", "consumers/0/deadline"))
                .containsExactly("2.0.0 null " + day(15));

        Reply before = asOf(day(3).minus(TICK));
        assertThat(before.each("/majors", "latest", "state")).containsExactly("1.0.0 ACTIVE");
        assertThat(before.each("/openProposals", "consumers/0/answer")).containsExactly("ACKNOWLEDGED");

        Reply after = asOf(day(3));
        assertThat(after.each("/majors", "latest", "state")).containsExactly("1.0.0 DEPRECATED", "2.0.0 ACTIVE");
        assertThat(after.each("/consumers", "consumer", "major")).containsExactly("invoices 1");
        assertThat(after.each("/deprecations", "state", "sunset")).containsExactly("ANNOUNCED " + day(93));
        assertThat(after.each("/openProposals", "id")).isEmpty();
    }

    private static Reply asOf(Instant time) {
        return billing.get("/audit/contracts/" + orders.id + "?asOf=" + time);
    }

    private static List<String> types(String query) {
        return orders.audit(query).each("/items", "type");
    }

    private static Instant day(int number) {
        return start.plus(Duration.ofDays(number));
    }
}
