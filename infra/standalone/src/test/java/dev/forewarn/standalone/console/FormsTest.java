package dev.forewarn.standalone.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.Orders;
import dev.forewarn.standalone.TestSite;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormsTest {
    private final Orders orders = new Orders();
    private final Key billing = orders.subscriber("invoices", "customer_id", "total");
    private final Visitor owner = Visitor.with(orders.owner);
    private final Visitor consumer = Visitor.with(billing);

    @Test
    void aCountdownRunsOnTheServersClockAndFollowsAnExtension() {
        String proposal = "/ui" + orders.open(orders.renamed(), "");
        assertThat(owner.open(proposal).select(".countdown strong").text()).isEqualTo("in 14 days");
        TestSite.advanceDays(4);
        assertThat(owner.open(proposal).select(".countdown strong").text()).isEqualTo("in 10 days");
        assertThat(owner.submit(proposal, "extend", "days", "3")
                        .select(".countdown strong")
                        .text())
                .isEqualTo("in 13 days");
        assertThat(consumer.open(proposal).select("[data-part=gate] form")).isEmpty();
        assertThat(owner.submit(proposal, "withdraw", "reason", "Not now")
                        .select("h1 .badge")
                        .text())
                .isEqualTo("Withdrawn");
    }

    @Test
    void aConsumersNameMayHoldSlashes() {
        String name = "CORP\\etl/nightly;1";

        consumer.submit("/ui/contracts/" + orders.id + "/subscription", "subscribe", "consumer", name);

        assertThat(billing.get("/contracts/" + orders.id + "/subscriptions").each("/items", "consumer"))
                .contains(name);
        String change = consumer.open("/ui/contracts/" + orders.id)
                .select("tr:contains(nightly) a")
                .attr("href");
        assertThat(change).contains("%5C", "%2F", "%3B");
        consumer.submit(change, "end");
        assertThat(billing.get("/contracts/" + orders.id + "/subscriptions").each("/items", "consumer"))
                .containsExactly("invoices");
    }

    @Test
    void aRefusedFormSaysWhyAndKeepsWhatWasTyped() {
        String proposal = "/ui" + orders.open(orders.renamed(), "");
        Document page = Visitor.page(owner.send(owner.open(proposal), "extend", "days", "a week", "reason", "Holidays")
                .expect(400));
        assertThat(page.select("[role=alert]").text()).contains("'a week' is not a whole number");
        assertThat(page.select("details[open] [name=reason]").val()).isEqualTo("Holidays");
        assertThat(page.select("[data-form=withdraw] [name=reason]").val()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''            | deprecate | major    | ' '   | Fill in the major.
            ''            | deprecate | major    | one   | field 'major': 'one' is not a whole number
            ''            | deprecate | sunset   | soon  | field 'sunset': 'soon' is not a date
            /subscription | subscribe | consumer | ''    | Fill in the consumer.
            /propose      | draft     | file     | ' '   | Fill in the file.
            """)
    void aBadFieldIsNamedAndShownAgain(String path, String form, String field, String typed, String message) {
        Document page = Visitor.page(owner.send(owner.open("/ui/contracts/" + orders.id + path), form, field, typed)
                .expect(400));

        assertThat(page.select("[role=alert]").text()).contains(message);
        assertThat(page.select("[data-form=" + form + "] [name=" + field + "]")
                        .val()
                        .strip())
                .isEqualTo(typed.strip());
    }

    @Test
    void aRefusedSubscriptionKeepsItsFieldsAndDoesNotSplitOneAtAComma() {
        String path = "/ui/contracts/" + orders.id + "/subscription";
        List<String> noMajor = List.of(
                "token",
                consumer.token(),
                "do",
                "subscribe",
                "team",
                billing.team(),
                "consumer",
                "report",
                "field",
                "net,gross");

        Document page = Visitor.page(consumer.post(path, noMajor).expect(400));

        assertThat(page.select("[role=alert]").text()).isEqualTo("Choose at least one major.");
        assertThat(page.select("[name=field][checked]").eachAttr("value")).containsExactly("net,gross");
    }

    @Test
    void aPastedFileKeepsItsWhiteSpaceWhetherItIsCheckedOrRefused() {
        Document draft = owner.open("/ui/contracts/" + orders.id + "/propose");
        String file = "  # Indented\n" + orders.renamed() + "\n\n";

        Document checked = Visitor.page(
                owner.send(draft, "draft", "file", file.replace("\n", "\r\n")).expect(200));
        Document refused = Visitor.page(owner.send(draft, "draft", "file", " a: [\n", "summary", "Guests")
                .expect(422));

        assertThat(checked.selectFirst("[name=file]").wholeText()).isEqualTo(file);
        assertThat(refused.selectFirst("[name=file]").wholeText()).isEqualTo(" a: [\n");
        assertThat(refused.select("[name=summary]").val()).isEqualTo("Guests");
    }

    @Test
    void aRequestHeaderDoesNotFillInAField() {
        List<String> noName = List.of("token", owner.token(), "do", "issue");

        assertThat(owner.post("/ui/teams/" + orders.owner, noName, "Name", "ci")
                        .expect(400)
                        .body())
                .contains("Fill in the name.");
    }

    @Test
    void anOversizedFormGetsAPageThatNamesTheLimit() {
        Document page =
                Visitor.page(owner.send(owner.open("/ui/register"), "register", "file", "x".repeat(2 * 1024 * 1024))
                        .expect(413));

        assertThat(page.select("[role=alert]").text()).contains("2 MB");
    }

    @Test
    void publishingOverAnObjectionTakesAReason() {
        String proposal = "/ui" + orders.open(orders.renamed(), "");
        String notice = "/ui" + orders.notice(billing);
        assertThat(consumer.send(consumer.open(notice), "answer", "answer", "OBJECTED")
                        .expect(400)
                        .body())
                .contains("An objection needs a reason");
        consumer.submit(notice, "answer", "answer", "OBJECTED", "comment", "Year-end freeze");
        TestSite.advanceDays(14);

        Document page = Visitor.page(owner.send(owner.open(proposal), "publish").expect(409));
        assertThat(page.select("[role=alert]").text()).contains("written reason");
        owner.submit(proposal, "publish", "reason", "The freeze is over");
        assertThat(orders.majors()).containsExactly("1 DEPRECATED", "2 ACTIVE");
    }

    @Test
    void whatWasAmendedSinceThePageWasOpenedIsNotPublished() {
        String proposal = orders.open(orders.renamed(), "");
        orders.answer(billing, "READY");
        Document seen = owner.open("/ui" + proposal);
        orders.owner
                .upload("PUT", proposal, orders.renamed().with("note", "logicalType: string"))
                .expect(200);

        owner.send(seen, "publish").expect(409);
        assertThat(orders.majors()).containsExactly("1 ACTIVE");
    }

    @Test
    void aCheckChangesNothingAndAProposalCanPublishByItself() {
        String draft = "/ui/contracts/" + orders.id + "/propose";
        Document checked = Visitor.page(
                owner.send(owner.open(draft), "draft", "file", orders.renamed().toString())
                        .expect(200));
        assertThat(checked.select("[data-part=check]").text())
                .contains("Needs notice", billing + "/invoices would break");
        assertThat(orders.contract().at("/openProposals")).isEqualTo("[]");

        String proposal =
                owner.send(checked, "draft", "propose", "on").expect(303).header("Location");
        owner.submit(proposal, "publish", "whenReady", "on");
        orders.showNotices(billing);
        TestSite.advanceDays(14);
        assertThat(orders.majors()).containsExactly("1 DEPRECATED", "2 ACTIVE");
    }

    @Test
    void aSubscriptionMovesWithItsRenamedFieldsAndCanEnd() {
        String proposal = orders.open(orders.renamed(), "");
        orders.answer(billing, "ACKNOWLEDGED");
        orders.owner.post(proposal + "/publish").expect(200);
        String move = consumer.open("/ui" + orders.notice(billing))
                .select("a:contains(Move the subscription)")
                .attr("href");

        consumer.submit(move, "subscribe");
        String subscriptions = "/contracts/" + orders.id + "/subscriptions";
        assertThat(billing.get(subscriptions).each("/items", "majors", "fields"))
                .containsExactly("[2] [\"total\",\"buyer_id\"]");
        consumer.submit(move, "end");
        assertThat(billing.get(subscriptions).each("/items", "majors")).isEmpty();
    }

    @Test
    void aDeprecationIsPostponedRetiredReinstatedAndCancelled() {
        String path = orders.deprecate("");
        String page = "/ui" + path;
        LocalDate later = LocalDate.ofInstant(TestSite.now(), ZoneOffset.UTC).plusDays(100);
        assertThat(owner.submit(page, "postpone", "sunset", later.toString())
                        .select(".milestones li:contains(Sunset) strong")
                        .text())
                .isEqualTo(later.toString());
        owner.send(owner.open(page), "retire", "reason", "Too soon").expect(409);

        TestSite.advanceDays(101);
        owner.submit(page, "retire", "reason", "Billing was warned");
        assertThat(orders.majors()).containsExactly("1 RETIRED");
        owner.submit(page, "reinstate", "reason", "Billing still needs it");
        owner.submit(page, "cancel");
        assertThat(orders.owner.get(path).at("/state")).isEqualTo("CANCELLED");
    }

    @Test
    void anUnclaimedReaderIsDismissedOrClaimed() {
        String reads = "{'reads': [{'contract': '%s', 'major': 1, 'consumer': '%s'}]}";
        String kept = TestSite.unique("nightly");
        String stray = TestSite.unique("stray");
        TestSite.ADMIN.post("/reads", reads, orders.id, kept).expect(202);
        TestSite.ADMIN.post("/reads", reads, orders.id, stray).expect(202);

        Document noReason =
                Visitor.page(owner.send(owner.open("/ui/contracts/" + orders.id), "dismiss", "reader", stray)
                        .expect(400));
        assertThat(noReason.select("[role=alert]").text()).isEqualTo("Fill in the reason.");
        assertThat(noReason.select("[data-form=dismiss] option[selected]").val())
                .isEqualTo(stray);
        assertThat(consumer.send(consumer.open("/ui/contracts/" + orders.id), "claim", "reader", "night*")
                        .expect(400)
                        .body())
                .contains("would match other readers");

        owner.submit("/ui/contracts/" + orders.id, "dismiss", "reader", stray, "reason", "A one-off");
        Document page = consumer.submit("/ui/contracts/" + orders.id, "claim", "reader", kept);
        assertThat(page.select("[data-part=readers] td strong").eachText())
                .containsExactlyInAnyOrder(billing + "/invoices", billing + "/" + kept);
    }

    @Test
    void anAdminRegistersATeamWhoseKeyIsShownOnceAndRevoked() {
        Visitor admin = Visitor.with(TestSite.ADMIN);
        String team = TestSite.unique("fraud");
        String path = "/ui/teams/" + team;
        admin.submit("/ui/teams", "register", "id", team, "contact", "fraud@example.com");

        Document issued = Visitor.page(admin.send(admin.open(path), "issue", "name", "ci", "readOnly", "on")
                .expect(200));
        Key key = new Key(
                billing.site(),
                team,
                issued.select("[name=keyId]").val(),
                issued.select(".secret").text());
        assertThat(key.get("/whoami").expect(200).at("/readOnly")).isEqualTo("true");
        assertThat(admin.get(path).body()).doesNotContain(key.secret());
        assertThat(consumer.open(path).select("[data-part=keys]")).isEmpty();

        admin.submit(path, "revoke", "keyId", key.id());
        key.get("/whoami").expect(401);
    }
}
