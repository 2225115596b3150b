package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.advanceDays;
import static dev.forewarn.standalone.TestSite.now;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The lifecycle told once, over HTTP and through the real broker. Each rule has its own tests in its service's module. */
class LifecycleScenarioTest {
    @Test
    void aRenameGoesFromItsProposalToTheRetirementOfTheOldMajor() {
        // Checkout owns the orders. Billing has subscribed to a field, and finance was only seen reading it.
        Orders orders = new Orders();
        Key checkout = orders.owner;
        Key billing = orders.subscriber("invoices", "customer_id");
        Key finance = TestSite.team("finance");
        orders.read(finance, "close", 1, "customer_id");
        advance(TestSite.TICK);

        // Renaming that field needs a new major, and notice to both.
        orders.propose(orders.renamed().version("1.1.0"), "").refused(409, "needs-new-major");
        String publish = orders.open(orders.renamed(), "") + "/publish";
        orders.showNotices(billing, finance);
        assertThat(checkout.post(publish).refused(409, "gate-closed").blockers())
                .containsExactly("close NOTICE_RUNNING", "invoices NOTICE_RUNNING");

        // An answer clears billing, and its deadline clears finance.
        orders.answer(billing, "ACKNOWLEDGED");
        advanceDays(14);
        checkout.post(publish).expect(200);
        assertThat(orders.majors()).containsExactly("1 DEPRECATED", "2 ACTIVE");

        // The old major warns of its sunset, and stays while somebody remains on it.
        Reply old = billing.get("/contracts/" + orders.id + "/versions/1.0.0").expect(200);
        assertThat(old.header("Deprecation")).isEqualTo("@" + now().getEpochSecond());
        assertThat(old.header("Link")).contains("/versions/2.0.0");
        String retire = "/deprecations/" + billing.get(orders.notice(billing)).at("/deprecation") + "/retire";
        assertThat(checkout.post(retire).refused(409, "gate-closed").blockers())
                .containsExactly("close SUNSET_AHEAD", "invoices SUNSET_AHEAD");

        // Both move, and billing's subscription follows the rename.
        orders.answer(billing, "READY");
        orders.answer(finance, "READY");
        advanceDays(14);
        assertThat(checkout.get("/contracts/" + orders.id + "/subscriptions").each("/items", "majors", "fields"))
                .containsExactly("[2] [\"buyer_id\"]");
        assertThat(checkout.post(retire).expect(200).at("/state")).isEqualTo("RETIRED");
        assertThat(orders.majors()).containsExactly("1 RETIRED", "2 ACTIVE");

        assertThat(orders.audit("").each("/items", "type"))
                .containsSubsequence(
                        "ChangeRefused",
                        "ProposalOpened",
                        "PublicationRefused",
                        "NoticeAnswered",
                        "ProposalPublished",
                        "DeprecationAnnounced",
                        "RetirementRefused",
                        "DeprecationCompleted");
    }
}
