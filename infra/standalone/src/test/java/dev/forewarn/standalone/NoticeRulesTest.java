package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.advanceDays;
import static dev.forewarn.standalone.TestSite.advanceTo;
import static dev.forewarn.standalone.TestSite.externalTeam;
import static dev.forewarn.standalone.TestSite.now;
import static dev.forewarn.standalone.TestSite.team;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Rules N1 and N3 to N11. N2 needs an outage, and is in {@link OutageTest}. */
class NoticeRulesTest {
    private static final Duration NOTICE = Duration.ofDays(14);

    private final Orders orders = new Orders();
    private final Key owner = orders.owner;

    @Test
    void n1OnlyThoseWhoUseABrokenFieldGetANoticeAndTheOthersAreInformed() {
        Key billing = orders.subscriber("invoices", "customer_id");
        orders.subscriber("everything");
        Key shipping = orders.subscriber("labels", "country");
        orders.read(team("finance"), "unknown-fields", 1);
        orders.read(team("risk"), "other-fields", 1, "TOTAL");
        orders.read(shipping, "labels", 1);

        assertThat(owner.get(orders.open(orders.renamed(), "")).each("/consumers", "consumer"))
                .containsExactlyInAnyOrder("invoices", "everything", "unknown-fields");
        assertThat(orders.inbox(billing, "PROPOSAL,INFO").each("/items", "kind", "findings/0/rule"))
                .containsExactly("PROPOSAL field-renamed");
        assertThat(orders.inbox(shipping, "PROPOSAL,INFO").each("/items", "kind"))
                .containsExactly("INFO");
    }

    @Test
    void n1AFindingTouchesAFieldsParentsAndChildren() {
        String address = "logicalType: object, properties: [{name: city, logicalType: string}%s]";
        Orders nested =
                new Orders(doc -> doc.with("address", address.formatted(", {name: zip, logicalType: integer}")));
        nested.subscriber("parent", "address");
        nested.subscriber("zip", "orders.address.zip");
        nested.subscriber("sibling", "address.city");
        Doc next = nested.v1.version("2.0.0");

        assertThat(nested.check(next.with("address", address.formatted("")), "").each("/affected", "consumer"))
                .containsExactly("parent", "zip");
        assertThat(nested.check(next.without("address"), "").each("/affected", "consumer"))
                .containsExactly("parent", "sibling", "zip");
    }

    @Test
    void n1InPlaceAChangeThatOldReadersCannotDecodeAffectsEveryone() {
        String id = TestSite.unique("avro");
        String avro =
                "{\"type\": \"record\", \"name\": \"Order\", \"fields\": [{\"name\": \"id\", \"type\": \"string\"}%s]}";
        owner.upload(
                        "POST",
                        "/contracts?version=1&id=" + id,
                        avro.formatted(", {\"name\": \"total\", \"type\": \"long\"}"))
                .expect(201);
        Key audit = team("audit");
        audit.put("/contracts/%s/subscriptions/%s/ids".formatted(id, audit), "{'majors': [1], 'fields': ['id']}")
                .expect(200);
        String check = "/contracts/" + id + "/checks?version=2&rollout=";

        assertThat(owner.upload("POST", check + "PARALLEL", avro.formatted("")).each("/affected", "consumer"))
                .isEmpty();
        assertThat(owner.upload("POST", check + "IN_PLACE", avro.formatted("")).each("/affected", "consumer"))
                .containsExactly("ids");
    }

    @Test
    void n3OnlyTheConsumersOwnTeamAnswers() {
        Key billing = orders.subscriber("invoices");
        String proposal = orders.open(orders.renamed(), "");
        String answers = orders.notice(billing) + "/answers";
        for (Key stranger :
                List.of(owner, ADMIN, billing.issue(billing.team(), "{'name': 'other', 'consumer': 'dunning'}"))) {
            stranger.post(answers, "{'answer': 'READY'}").refused(403, "forbidden");
        }

        billing.post(answers, "{'answer': 'ACKNOWLEDGED', 'migrateBy': '2099-03-01'}")
                .expect(200);
        assertThat(owner.get(proposal).each("/consumers", "answer", "migrateBy"))
                .containsExactly("ACKNOWLEDGED 2099-03-01T00:00:00Z");
    }

    @Test
    void n3AnObjectionNeedsAReasonAndAlertsTheOwnerAndReadyIsFinal() {
        Key billing = orders.subscriber("invoices");
        orders.open(orders.renamed(), "");
        String answers = orders.notice(billing) + "/answers";
        billing.post(answers, "{'answer': 'OBJECTED', 'comment': ' '}").refused(422, "reason-required");
        billing.post(answers, "{'answer': 'OBJECTED', 'comment': 'Year end'}").expect(200);
        assertThat(orders.titles(owner, "ALERT")).containsExactly(billing + "/invoices objects: Year end");
        owner.post("/notices/" + orders.inbox(owner, "ALERT").at("/items/0/id") + "/answers", "{'answer': 'READY'}")
                .refused(409, "takes-no-answer");

        billing.post(answers, "{'answer': 'READY'}").expect(200);
        billing.post(answers, "{'answer': 'READY'}").expect(200);
        billing.post(answers, "{'answer': 'OBJECTED', 'comment': 'On second thought'}")
                .refused(409, "answer-final");
    }

    @Test
    void n4InParallelAnAcknowledgementClearsAndTheOldMajorIsDeprecated() {
        Key billing = orders.subscriber("invoices");
        String proposal = orders.open(orders.renamed(), "");
        assertThat(owner.get(proposal).each("/findings", "rule")).doesNotContain("location-moved");
        orders.answer(billing, "ACKNOWLEDGED");

        assertThat(owner.post(proposal + "/publish").expect(200).at("/rollout")).isEqualTo("PARALLEL");
        assertThat(orders.majors()).containsExactly("1 DEPRECATED", "2 ACTIVE");
        assertThat(orders.readers(1)).containsExactly("invoices");
    }

    @Test
    void n4InPlaceOnlyReadyClearsAndConsumersMoveOver() {
        Key billing = orders.subscriber("invoices", "customer_id");
        orders.subscriber("labels", "country");
        orders.read(team("risk"), "scoring", 1, "total");
        String proposal = orders.open(orders.renamed().inPlace(), "");
        orders.answer(billing, "ACKNOWLEDGED");
        assertThat(owner.post(proposal + "/publish").refused(409, "gate-closed").blockers())
                .containsExactly("invoices NOTICE_RUNNING");

        orders.answer(billing, "READY");
        assertThat(owner.post(proposal + "/publish").expect(200).at("/rollout")).isEqualTo("IN_PLACE");
        assertThat(orders.majors()).containsExactly("1 RETIRED", "2 ACTIVE");
        assertThat(owner.get("/readers?contract=" + orders.id).each("/items", "major", "consumer", "fields"))
                .containsExactly("2 invoices null", "2 labels [\"country\"]", "2 scoring [\"total\"]");
        assertThat(orders.check(orders.renamed().inPlace().version("3.0.0").without("total"), "")
                        .each("/affected", "consumer"))
                .containsExactly("invoices", "scoring");
    }

    @Test
    void n4LeavingClearsAndNoTwoLiveMajorsShareALocation() {
        Key billing = orders.subscriber("invoices");
        orders.propose(orders.renamed().inPlace(), "rollout=PARALLEL").refused(409, "location-taken");
        String proposal = orders.open(orders.renamed(), "");

        billing.delete(orders.subscription(billing, "invoices")).expect(204);
        assertThat(owner.post(proposal + "/publish").expect(200).each("/consumers", "cleared", "left"))
                .containsExactly("true true");
        orders.propose(orders.renamed().version("3.0.0").inPlace(), "rollout=IN_PLACE")
                .refused(409, "location-taken");
    }

    @Test
    void n4TheTermsCanForbidARolloutInPlace() {
        Orders strict = new Orders(doc -> doc.term("inPlace", false));
        strict.propose(strict.renamed().inPlace(), "").refused(409, "in-place-not-allowed");
        strict.publishAtOnce(strict.renamed());
    }

    @Test
    void n4InPlaceKeepsASunsetThatWasAnnounced() {
        orders.subscriber("labels", "country");
        Instant sunset = owner.get(orders.deprecate("")).instant("/sunset");
        String proposal = orders.open(orders.renamed().inPlace(), "");

        advanceTo(sunset.minus(TICK));
        assertThat(owner.post(proposal + "/publish", "{'reason': 'now'}")
                        .expect(409)
                        .blockers())
                .containsExactly("labels SUNSET_AHEAD");
        advance(TICK);
        owner.post(proposal + "/publish").refused(409, "reason-required");
        owner.post(proposal + "/publish", "{'reason': 'It does not use the field'}")
                .expect(200);
        assertThat(owner.get("/deprecations?contract=" + orders.id).each("/items", "state"))
                .containsExactly("RETIRED");
    }

    @Test
    void n5ADeadlineClearsAtItsInstantAndARefusalSaysWhoWhyAndUntilWhen() {
        Key billing = orders.subscriber("invoices");
        Key partner = externalTeam("partner");
        ADMIN.put(orders.subscription(partner, "feed"), "{'majors': [1]}").expect(200);
        Instant start = now();
        Instant externalEnd = start.plus(Duration.ofDays(30));
        assertThat(orders.check(orders.renamed(), "").instant("/earliestPublication"))
                .isEqualTo(externalEnd);
        String publish = orders.open(orders.renamed(), "") + "/publish";

        orders.showNotices(billing, partner);
        advance(NOTICE.minus(TICK));
        Reply refused =
                owner.post(publish, "{'reason': 'A reason shortens no notice'}").refused(409, "gate-closed");
        assertThat(refused.each("/blockers", "consumer", "reason", "until"))
                .containsExactly("invoices NOTICE_RUNNING " + start.plus(NOTICE), "feed NOTICE_RUNNING " + externalEnd);
        assertThat(refused.instant("/earliest")).isEqualTo(externalEnd);
        advance(TICK);
        assertThat(owner.post(publish).expect(409).blockers()).containsExactly("feed NOTICE_RUNNING");
        advanceTo(externalEnd.minus(TICK));
        owner.post(publish).expect(409);
        advance(TICK);
        owner.post(publish).expect(200);
        owner.post(publish).refused(409, "proposal-closed");
    }

    @Test
    void n5AProposalPublishesItselfIfAsked() {
        Key billing = orders.subscriber("invoices");
        String proposal = orders.open(orders.renamed(), "");
        assertThat(owner.post(proposal + "/publish", "{'whenReady': true}")
                        .expect(200)
                        .at("/autoPublish"))
                .isEqualTo("true");

        orders.showNotices(billing);
        advance(NOTICE.minus(TICK));
        assertThat(owner.get(proposal).at("/state")).isEqualTo("OPEN");
        advance(TICK);
        assertThat(orders.audit("type=ProposalPublished,PublicationRefused").each("/items", "type", "actor"))
                .containsExactly("ProposalPublished forewarn");
    }

    @Test
    void n5WithConsentTimeDoesNotClearAnOlderSubscription() {
        Orders vetoed = new Orders(doc -> doc.term("consent", true));
        Key billing = vetoed.subscriber("invoices");
        Key finance = team("finance");
        vetoed.read(finance, "undeclared", 1);
        String publish = vetoed.open(vetoed.renamed(), "") + "/publish";
        vetoed.showNotices(billing, finance, vetoed.subscriber("late"));

        advanceDays(30);
        assertThat(vetoed.owner
                        .post(publish, "{'reason': 'please'}")
                        .expect(409)
                        .blockers())
                .containsExactly("invoices CONSENT_REQUIRED");
        vetoed.answer(billing, "ACKNOWLEDGED");
        vetoed.owner.post(publish).expect(200);
    }

    @Test
    void n6AnObjectionIsNoVetoAndTakesAReasonAfterItsDeadline() {
        Key billing = orders.subscriber("invoices");
        String publish = orders.open(orders.renamed(), "autoPublish=true") + "/publish";
        orders.answer(billing, "OBJECTED");

        advance(NOTICE.minus(TICK));
        owner.post(publish, "{'reason': 'Legal needs it'}").refused(409, "gate-closed");
        advance(TICK);
        assertThat(owner.post(publish).refused(409, "reason-required").blockers())
                .containsExactly("invoices OBJECTED");
        owner.post(publish, "{'reason': 'Legal needs it'}").expect(200);
        assertThat(orders.titles(billing, "ALERT")).anyMatch(title -> title.endsWith("Reason: Legal needs it"));
    }

    @Test
    void n7TheOwnerCanExtendAndNobodyCanBringADeadlineForward() {
        Key billing = orders.subscriber("invoices");
        Instant deadline = now().plus(NOTICE);
        String proposal = orders.open(orders.renamed(), "");
        ADMIN.post(proposal + "/extend", "{'until': '%s'}", deadline).refused(409, "deadline-not-later");
        owner.post(proposal + "/extend", "{'by': '-P1D'}").refused(409, "deadline-not-later");

        owner.post(proposal + "/extend", "{'until': '%s'}", deadline.plus(TICK)).expect(200);
        owner.post(proposal + "/extend", "{'by': 'P30D', 'team': '%s'}", billing)
                .expect(200);
        Instant extended = deadline.plus(TICK).plus(Duration.ofDays(30));
        assertThat(billing.get(orders.notice(billing)).instant("/deadline")).isEqualTo(extended);

        // A new notice starts a new clock, and that may not end before the old one.
        owner.upload("PUT", proposal, orders.renamed().without("total")).expect(200);
        orders.showNotices(billing);
        advanceTo(extended.minus(TICK));
        owner.post(proposal + "/publish").expect(409);
        advance(TICK);
        owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void n7AWithdrawalClosesTheNotices() {
        Key billing = orders.subscriber("invoices");
        String proposal = orders.open(orders.renamed(), "");
        String notice = orders.notice(billing);
        assertThat(owner.post(proposal + "/withdraw", "{'reason': 'Not needed', 'override': false}")
                        .expect(200)
                        .at("/state"))
                .isEqualTo("WITHDRAWN");

        billing.post(notice + "/answers", "{'answer': 'READY'}").refused(409, "notice-closed");
        owner.post(proposal + "/publish").refused(409, "proposal-closed");
        advanceDays(14);
        assertThat(orders.titles(billing, "INFO,ALERT"))
                .singleElement()
                .asString()
                .contains("withdrawn");
    }

    @Test
    void n8AnAmendmentRestartsOnlyTheClocksOfThoseWhoFaceSomethingNew() {
        Key billing = orders.subscriber("invoices", "customer_id", "total");
        Key loyalty = orders.subscriber("loyalty", "customer_id");
        Instant first = now().plus(NOTICE);
        String proposal = orders.open(orders.renamed(), "");
        String oldNotice = orders.notice(billing);
        orders.answer(billing, "ACKNOWLEDGED");
        orders.answer(loyalty, "ACKNOWLEDGED");
        advanceDays(10);

        Reply amended =
                owner.upload("PUT", proposal, orders.renamed().without("total")).expect(200);
        assertThat(amended.each("/consumers", "consumer", "answer", "deadline"))
                .containsExactly("invoices null " + now().plus(NOTICE), "loyalty ACKNOWLEDGED " + first);
        billing.post(oldNotice + "/answers", "{'answer': 'READY'}").refused(409, "notice-closed");

        Reply inPlace = owner.upload(
                        "PUT", proposal, orders.renamed().without("total").inPlace())
                .expect(200);
        assertThat(inPlace.each("/consumers", "answer")).containsExactly("null", "null");
    }

    @Test
    void n8AVersionThatLandsUnderAProposalComparesItAgain() {
        orders.subscriber("invoices", "customer_id");
        Key shipping = orders.subscriber("labels", "country");
        String proposal = orders.open(orders.renamed(), "");
        String untouched = owner.get(proposal).at("/consumers/0/notice");

        orders.publishAtOnce(orders.v1.version("1.1.0").with("note", "logicalType: boolean"));
        assertThat(owner.get(proposal).each("/consumers", "notice")).containsExactly(untouched);
        assertThat(owner.get(proposal).each("/findings", "rule")).contains("field-removed");

        orders.subscribe(shipping, "labels", "[1]", "note").expect(200);
        assertThat(owner.get(proposal).each("/consumers", "consumer")).containsExactly("invoices", "labels");
    }

    @Test
    void n9ALatecomerGetsANoticeMovesNoDateAndTakesAReason() {
        Key billing = orders.subscriber("invoices");
        Instant deadline = now().plus(NOTICE);
        String proposal = orders.open(orders.renamed(), "autoPublish=true");
        orders.showNotices(billing);
        advanceDays(13);
        Key late = orders.subscriber("late");
        Key seen = team("finance");
        orders.read(seen, "seen", 1);
        assertThat(late.get(orders.notice(late)).at("/latecomer")).isEqualTo("true");
        assertThat(owner.get(proposal).instant("/earliestPublication")).isEqualTo(deadline);

        advanceTo(deadline);
        orders.answer(seen, "READY");
        assertThat(owner.post(proposal + "/publish")
                        .refused(409, "reason-required")
                        .blockers())
                .containsExactly("late LATECOMER");
        owner.post(proposal + "/publish", "{'reason': 'Agreed in chat'}").expect(200);
    }

    @Test
    void n10OnlyAnAdminOverridesAndOnlyWithAReason() {
        Key billing = orders.subscriber("invoices");
        String publish = orders.open(orders.renamed(), "") + "/publish";
        owner.post(publish, "{'override': true, 'reason': 'Leak'}").refused(403, "forbidden");
        ADMIN.post(publish, "{'override': true}").refused(422, "reason-required");
        ADMIN.post(publish, "{'reason': 'Leak'}").refused(409, "gate-closed");

        ADMIN.post(publish, "{'override': true, 'reason': 'Leak'}").expect(200);
        assertThat(orders.titles(billing, "ALERT")).singleElement().asString().contains("override", "Leak");
        assertThat(orders.audit("type=ProposalPublished").each("/items", "actor", "override", "reason"))
                .containsExactly("admin true Leak");
    }

    @Test
    void n11RemindersComeAtHalfTimeADayBeforeAndAtTheDeadline() {
        Key silent = orders.subscriber("silent");
        Key cleared = orders.subscriber("cleared");
        Instant start = now();
        orders.open(orders.renamed(), "");
        orders.answer(cleared, "ACKNOWLEDGED");

        List<String> expected = new ArrayList<>();
        for (int day : List.of(7, 13, 14)) {
            Instant due = start.plus(Duration.ofDays(day));
            advanceTo(due.minus(TICK));
            assertThat(orders.inbox(silent, "INFO,ALERT").each("/items", "kind", "servedAt"))
                    .isEqualTo(expected);
            advance(TICK);
            expected.add((day == 14 ? "ALERT " : "INFO ") + due);
        }
        advanceDays(30);
        assertThat(orders.inbox(silent, "INFO,ALERT").each("/items", "kind", "servedAt"))
                .isEqualTo(expected);
        assertThat(orders.titles(cleared, "INFO,ALERT")).isEmpty();
    }

    @Test
    void n11AfterAnOutageOnlyTheLatestReminderIsSent() {
        Key silent = orders.subscriber("silent");
        orders.open(orders.renamed(), "");
        advanceDays(20);
        assertThat(orders.inbox(silent, "INFO,ALERT").each("/items", "kind")).containsExactly("ALERT");
    }
}
