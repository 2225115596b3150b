package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.advanceDays;
import static dev.forewarn.standalone.TestSite.team;
import static dev.forewarn.standalone.TestSite.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Rules P1 to P10. */
class PublishingRulesTest {
    private static final String OPTIONAL = "logicalType: string";

    private final Orders orders = new Orders();
    private final Key owner = orders.owner;

    @Test
    void p1OwnersAndConsumersMustBeRegisteredTeams() {
        Doc orphan = Doc.of(unique("orphan"), "nobody");
        ADMIN.upload("POST", "/contracts", orphan).refused(422, "unknown-team");
        ADMIN.put("/contracts/" + orders.id + "/subscriptions/nobody/app", "{'majors': [1]}")
                .refused(422, "unknown-team");
        owner.upload("POST", "/contracts", listing(orphan.id(), "1.0.0", "nobody"))
                .refused(422, "unknown-team");
        ADMIN.get("/contracts/" + orphan.id()).refused(404, "contract-not-found");

        owner.upload("POST", "/contracts", orphan.owner(owner.team())).expect(201);
    }

    @Test
    void p1OnlyTheOwnersTeamChangesAContract() {
        Doc next = orders.v1.version("1.1.0").with("note", OPTIONAL);
        team("other")
                .upload("POST", "/contracts/" + orders.id + "/proposals", next)
                .refused(403, "forbidden");
        orders.publishAtOnce(next);
    }

    @Test
    void p2TheSameContentAgainChangesNothingAndSucceeds() {
        Doc next = orders.v1.version("1.1.0").with("note", OPTIONAL);
        String proposal = orders.propose(next, "").expect(201).at("/id");
        List<String> before = orders.audit("").each("/items", "id");

        owner.upload("POST", "/contracts", orders.v1).expect(200);
        assertThat(orders.propose(orders.v1, "").expect(200).at("/state")).isEqualTo("PUBLISHED");
        assertThat(owner.upload("POST", "/contracts/" + orders.id + "/proposals", "# A comment\n" + next)
                        .expect(200)
                        .at("/id"))
                .isEqualTo(proposal);

        assertThat(orders.audit("").each("/items", "id")).isEqualTo(before);
        assertThat(owner.get("/contracts/" + orders.id + "/versions/1.1.0/source")
                        .body())
                .isEqualTo(next.toString());
    }

    @Test
    void p2AUsedOrLowerNumberIsRefusedWithTheNumberToUse() {
        Doc current = orders.v1.version("1.2.0").with("note", OPTIONAL);
        orders.publishAtOnce(current);
        Doc more = current.with("coupon", OPTIONAL);

        assertThat(orders.propose(more, "").refused(409, "version-taken").at("/nextVersion"))
                .isEqualTo("1.3.0");
        assertThat(orders.propose(more.version("1.1.0"), "")
                        .refused(409, "version-too-low")
                        .at("/detail"))
                .contains("1.3.0");
        assertThat(owner.upload("POST", "/contracts", more)
                        .refused(409, "contract-exists")
                        .at("/nextVersion"))
                .isEqualTo("1.3.0");
    }

    @Test
    void p3ARiskyChangePublishesAtOnceAndSubscribersAreTold() {
        Key billing = orders.subscriber("invoices");
        Doc safe = orders.v1.version("1.1.0").with("note", OPTIONAL);
        orders.publishAtOnce(safe);
        assertThat(orders.titles(billing, "INFO,PROPOSAL")).isEmpty();

        orders.publishAtOnce(
                safe.version("1.2.0").with("country", "logicalType: string, description: Where it is billed"));
        assertThat(orders.inbox(billing, "INFO,PROPOSAL").each("/items", "kind", "findings/0/severity"))
                .containsExactly("INFO RISKY");
    }

    @Test
    void p3AnOlderMajorTakesSafeVersionsUntilItIsRetired() {
        orders.publishAtOnce(orders.renamed());
        Doc old = orders.v1.version("1.1.0").with("note", OPTIONAL);
        assertThat(orders.check(old, "").at("/baseline")).isEqualTo("1.0.0");
        orders.publishAtOnce(old);
        assertThat(orders.check(orders.renamed().version("3.0.0"), "").at("/baseline"))
                .isEqualTo("2.0.0");

        advanceDays(14);
        owner.post("/deprecations/"
                        + owner.get("/deprecations?contract=" + orders.id).at("/items/0/id") + "/retire")
                .expect(200);
        orders.propose(old.version("1.2.0").with("coupon", OPTIONAL), "").refused(409, "major-retired");
    }

    @Test
    void p4ABreakingChangeNeedsANewMajorAndItsRefusalIsRecorded() {
        Reply refused =
                orders.propose(orders.renamed().version("1.1.0"), "ref=pr-7").refused(409, "needs-new-major");
        assertThat(refused.at("/nextVersion")).isEqualTo("2.0.0");
        assertThat(orders.audit("type=ChangeRefused").each("/items", "actor", "ref", "data/version"))
                .containsExactly(owner.id() + " pr-7 1.1.0");
        assertThat(orders.contract().at("/majors/0/latest")).isEqualTo("1.0.0");

        orders.publishAtOnce(orders.renamed());
    }

    @Test
    void p4OneNewMajorIsOpenAtATime() {
        orders.subscriber("invoices");
        String first = orders.open(orders.renamed(), "");
        Doc rival = orders.v1.version("3.0.0").without("total");
        assertThat(first)
                .endsWith(
                        orders.propose(rival, "").refused(409, "proposal-open").at("/proposal"));

        owner.post(first + "/withdraw").expect(200);
        orders.open(rival, "");
    }

    @Test
    void p5WeakeningATermIsBreakingAndIsJudgedUnderTheOldTerms() {
        orders.subscriber("invoices", "total");
        Doc stronger = orders.v1.version("1.1.0").term("noticePeriod", "P21D");
        orders.publishAtOnce(stronger);

        Doc weaker = stronger.term("noticePeriod", "P2D");
        orders.propose(weaker.version("1.2.0"), "").refused(409, "needs-new-major");
        Reply proposal = owner.get(orders.open(weaker.version("2.0.0"), ""));
        assertThat(proposal.instant("/consumers/0/deadline"))
                .isEqualTo(TestSite.now().plus(Duration.ofDays(21)));
    }

    @Test
    void p5TermsMayReachTheFloorsAndNotGoBelow() {
        Doc doc = Doc.of(unique("floors"), owner.team())
                .term("noticePeriod", "P1D")
                .term("deprecationPeriod", "P30D");
        owner.upload("POST", "/contracts", doc.term("noticePeriod", "PT23H")).refused(422, "terms-not-allowed");
        owner.upload("POST", "/contracts", doc.term("deprecationPeriod", "P29D"))
                .refused(422, "terms-not-allowed");
        owner.upload("POST", "/contracts", doc).expect(201);
    }

    @Test
    void p6AFileSubscribesATeamOnceAndNeverMovesOrEndsIt() {
        Key billing = team("billing");
        Key support = team("support");
        String id = unique("listed");
        String subscriptions = "/contracts/" + id + "/subscriptions";
        owner.upload("POST", "/contracts", listing(id, "1.0.0", billing + ", use: Freight Invoices", support.team()))
                .expect(201);
        assertThat(owner.get(subscriptions).each("/items", "team", "consumer"))
                .containsExactly(billing + " freight-invoices", support + " default");

        owner.delete(subscriptions + "/" + support + "/default").refused(403, "forbidden");
        support.delete(subscriptions + "/" + support + "/default").expect(204);
        owner.upload("POST", "/contracts/" + id + "/proposals", listing(id, "2.0.0", support.team()))
                .expect(201);
        assertThat(owner.get(subscriptions).each("/items", "team", "majors")).containsExactly(billing + " [1]");

        ADMIN.delete(subscriptions + "/" + billing + "/freight-invoices").expect(204);
        assertThat(owner.get(subscriptions).each("/items", "team")).isEmpty();
    }

    @Test
    void p7ADryRunGivesTheRealCallsVerdictAndStoresNothing() {
        orders.subscriber("invoices", "customer_id");
        Doc safe = orders.v1.version("1.1.0").with("note", OPTIONAL);
        Doc breaking = safe.without("customer_id");
        List<String> outcomes = new ArrayList<>();
        for (Doc doc : List.of(
                orders.v1, safe, breaking.version("1.2.0"), breaking.version("2.0.0"), breaking.version("3.0.0"))) {
            int events = orders.audit("").each("/items", "id").size();
            Reply dry = orders.check(doc, "");
            assertThat(orders.audit("").each("/items", "id")).hasSize(events);
            Reply real = orders.propose(doc, "");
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
    void p8AHeldProposalGivesNoticeAndWaitsForItsOwner() {
        Key billing = orders.subscriber("invoices");
        String held = orders.open(orders.renamed(), "hold=true&autoPublish=true&ref=pr-1");
        String safe = orders.open(orders.v1.version("1.1.0").with("note", OPTIONAL), "hold=true&ref=pr-2");
        orders.answer(billing, "READY");
        advanceDays(15);
        assertThat(owner.get("/proposals?state=OPEN&contract=" + orders.id).each("/items", "version"))
                .containsExactlyInAnyOrder("2.0.0", "1.1.0");

        assertThat(owner.post(held + "/publish").expect(200).at("/state")).isEqualTo("PUBLISHED");
        assertThat(owner.post(safe + "/publish").expect(200).at("/state")).isEqualTo("PUBLISHED");
    }

    @Test
    void p8AProposalIsAmendedOnlyUnderItsRef() {
        String held = orders.open(orders.renamed(), "hold=true&ref=pr-1");
        Doc amended = orders.renamed().without("total");
        owner.upload("PUT", held + "?ref=pr-2", amended).refused(409, "ref-mismatch");
        owner.upload("PUT", held, amended).refused(409, "ref-mismatch");
        String checked = owner.get(held).at("/source");

        Reply pushed = orders.propose(amended, "hold=true&ref=pr-1").expect(200);
        assertThat(held).endsWith(pushed.at("/id"));
        assertThat(pushed.each("/findings", "rule")).contains("field-removed");
        orders.propose(amended, "hold=true&ref=pr-1").expect(200);
        assertThat(orders.audit("type=ProposalAmended").each("/items", "ref")).containsExactly("pr-1");
        owner.post(held + "/publish", "{'source': '%s'}", checked).refused(409, "proposal-amended");
    }

    @Test
    void p9AKeyThatIsNotForProductionReadsAndChecksAndChangesNothing() {
        Key staging = owner.issue(owner.team(), "{'name': 'staging', 'production': false}");
        Doc next = orders.v1.version("1.1.0").with("note", OPTIONAL);
        staging.get("/contracts/" + orders.id).expect(200);
        staging.upload("POST", "/contracts/" + orders.id + "/checks", next).expect(200);

        staging.upload("POST", "/contracts/" + orders.id + "/proposals", next).refused(403, "forbidden");
        staging.post("/teams/" + owner + "/keys", "{'name': 'real'}").refused(403, "forbidden");
        assertThat(orders.read(staging, "trial", 1).at("/ignored")).isEqualTo("1");
        assertThat(orders.readers(1)).isEmpty();
    }

    @Test
    void p10OnlyAnAdminsTransferChangesTheOwner() {
        Key heir = team("heir");
        orders.publishAtOnce(orders.v1.version("1.0.1").owner(heir.team()));
        assertThat(orders.contract().at("/owner")).isEqualTo(owner.team());
        String transfer = "{'from': '%s', 'to': '%s', 'contract': '%s'}".formatted(owner, heir, orders.id);
        owner.post("/transfers", transfer).refused(403, "forbidden");

        ADMIN.post("/transfers", transfer).expect(200);
        ADMIN.post("/transfers", transfer).refused(409, "not-the-owner");
        orders.propose(orders.renamed(), "").refused(403, "forbidden");
        orders.tryDeprecate("").refused(403, "forbidden");
        heir.upload("POST", "/contracts/" + orders.id + "/proposals", orders.renamed())
                .expect(201);
    }

    @Test
    void p10ATeamsSubscriptionsClaimsAndNoticesMoveWithTheirDeadlinesAndAnswers() {
        Key billing = orders.subscriber("invoices");
        Key heir = team("heir");
        orders.subscribe(heir, "invoices", "[1]", "total").expect(200);
        orders.read(billing, "invoices", 1);
        billing.post("/claims", "{'pattern': '%s-*'}", billing).expect(201);
        String proposal = orders.open(orders.renamed().inPlace(), "");
        orders.answer(billing, "ACKNOWLEDGED");
        String notice = orders.notice(billing);
        String deadline = owner.get(proposal).at("/consumers/0/deadline");
        advanceDays(3);

        ADMIN.post("/transfers", "{'from': '%s', 'to': '%s'}", billing, heir).expect(200);

        String moved = "invoices-" + billing;
        assertThat(owner.get(proposal).each("/consumers", "team", "consumer", "answer", "deadline"))
                .containsExactly(String.join(" ", heir.team(), moved, "ACKNOWLEDGED", deadline));
        assertThat(owner.get("/readers?contract=" + orders.id).each("/items", "team", "consumer", "sources"))
                .containsExactly(heir + " invoices []", heir + " " + moved + " [\"api\"]");
        assertThat(heir.get("/claims?team=" + heir).each("/items", "pattern")).containsExactly(billing + "-*");
        billing.post(notice + "/answers", "{'answer': 'READY'}").refused(403, "forbidden");
        heir.post(notice + "/answers", "{'answer': 'READY'}").expect(200);
        owner.post(proposal + "/publish").expect(200);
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
