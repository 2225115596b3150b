package dev.forewarn.registry.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.forewarn.events.ContractEvent.ChangeRefused;
import dev.forewarn.events.Envelope;
import dev.forewarn.events.Finding;
import dev.forewarn.events.Finding.Severity;
import dev.forewarn.events.NoticeEvent.NoticesRequested;
import dev.forewarn.events.ServiceLevel;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.registry.RegistryFixture;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which versions a contract takes, and under which numbers. */
class VersioningTest extends RegistryFixture {
    private static final String OPTIONAL = "logicalType: string";

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void p2_theSameContentAgainChangesNothingAndSucceeds() {
        Doc next = v1.version("1.1.0").with("note", OPTIONAL);
        String proposal = propose(next).expect(201).at("/id");
        List<Envelope> before = history();

        owner.upload("POST", "/contracts", v1).expect(200);
        assertThat(propose(v1).expect(200).at("/state")).isEqualTo("PUBLISHED");
        assertThat(owner.upload("POST", "/contracts/orders/proposals", "# A comment\n" + next)
                        .expect(200)
                        .at("/id"))
                .isEqualTo(proposal);

        assertThat(history()).isEqualTo(before);
        assertThat(owner.get("/contracts/orders/versions/1.1.0/source").body()).isEqualTo(next.toString());
    }

    @Test
    void p2_aUsedOrLowerNumberIsRefusedWithTheNumberToUse() {
        Doc current = v1.version("1.2.0").with("note", OPTIONAL);
        publishAtOnce(current);
        Doc more = current.with("coupon", OPTIONAL);

        assertThat(propose(more).thenRefused(409, "version-taken").at("/nextVersion"))
                .isEqualTo("1.3.0");
        assertThat(propose(more.version("1.1.0"))
                        .thenRefused(409, "version-too-low")
                        .at("/detail"))
                .contains("1.3.0");
        assertThat(owner.upload("POST", "/contracts", more)
                        .thenRefused(409, "contract-exists")
                        .at("/nextVersion"))
                .isEqualTo("1.3.0");
    }

    @Test
    void p3_aRiskyChangePublishesAtOnceAndNamesWhoIsToBeTold() {
        givenSubscriber("billing/invoices");
        Doc safe = v1.version("1.1.0").with("note", OPTIONAL);
        publishAtOnce(safe);
        assertThat(lastVersion().findings()).map(Finding::severity).containsOnly(Severity.SAFE);

        publishAtOnce(safe.version("1.2.0").with("country", "logicalType: string, description: Where it is billed"));

        assertThat(lastVersion().findings()).map(Finding::severity).containsExactly(Severity.RISKY);
        assertThat(lastVersion().audience()).map(ConsumerId::name).containsExactly("invoices");
        assertThat(published(NoticesRequested.class)).isEmpty();
    }

    @Test
    void p3_anOlderMajorTakesSafeVersionsUntilItIsRetired() {
        publishAtOnce(v1.renamed());
        Doc old = v1.version("1.1.0").with("note", OPTIONAL);
        assertThat(check(old).at("/baseline")).isEqualTo("1.0.0");
        publishAtOnce(old);
        assertThat(check(v1.renamed().version("3.0.0")).at("/baseline")).isEqualTo("2.0.0");

        givenDeprecation(null, now());
        givenRetirementRequested(null);
        propose(old.version("1.2.0").with("coupon", OPTIONAL)).thenRefused(409, "major-retired");
    }

    @Test
    void p4_aBreakingChangeNeedsANewMajorAndItsRefusalIsRecorded() {
        Response refused = propose(v1.renamed().version("1.1.0"), "ref=pr-7").thenRefused(409, "needs-new-major");
        assertThat(refused.at("/nextVersion")).isEqualTo("2.0.0");
        assertThat(history("ChangeRefused"))
                .extracting(Envelope::actor, Envelope::ref)
                .containsExactly(tuple(owner.id(), "pr-7"));
        assertThat(thenPublished(ChangeRefused.class).version()).isEqualTo("1.1.0");
        assertThat(contract().at("/majors/0/latest")).isEqualTo("1.0.0");

        publishAtOnce(v1.renamed());
    }

    @Test
    void p4_oneNewMajorIsOpenAtATime() {
        givenSubscriber("billing/invoices");
        String first = givenProposal(v1.renamed());
        Doc rival = v1.version("3.0.0").without("total");
        assertThat(first)
                .endsWith(propose(rival).thenRefused(409, "proposal-open").at("/proposal"));

        owner.post(first + "/withdraw").expect(200);
        givenProposal(rival);
    }

    @Test
    void p5_weakeningATermIsBreakingAndIsJudgedUnderTheOldTerms() {
        givenSubscriber("billing/invoices", "total");
        Doc stronger = v1.version("1.1.0").term("noticePeriod", "P21D");
        publishAtOnce(stronger);

        Doc weaker = stronger.term("noticePeriod", "P2D");
        propose(weaker.version("1.2.0")).thenRefused(409, "needs-new-major");
        Response proposal = owner.get(givenProposal(weaker.version("2.0.0")));
        assertThat(proposal.instant("/consumers/0/deadline")).isEqualTo(now().plus(Duration.ofDays(21)));
    }

    @Test
    void p5_termsMayReachTheFloorsAndNotGoBelow() {
        Doc doc = Doc.of("floors", owner.team()).term("noticePeriod", "P1D").term("deprecationPeriod", "P30D");
        owner.upload("POST", "/contracts", doc.term("noticePeriod", "PT23H")).thenRefused(422, "terms-not-allowed");
        owner.upload("POST", "/contracts", doc.term("deprecationPeriod", "P29D"))
                .thenRefused(422, "terms-not-allowed");
        owner.upload("POST", "/contracts", doc).expect(201);
    }

    @Test
    void aTableThatLosesItsSchemaIsNotASafeChange() {
        String file =
                "{apiVersion: v3.1.0, kind: DataContract, id: t, version: 1.0.0, status: active, %s schema: [{name: t, physicalName: t}]}";
        String qualified = file.formatted("servers: [{server: prod, type: postgres, database: d, schema: a}],");
        String pair = "{'format': 'CONTRACT', 'old': '%s', 'new': '%s'}";

        assertThat(owner.post("/comparisons", pair, qualified, file.formatted(""))
                        .each("/findings", "severity"))
                .contains("RISKY");
        assertThat(owner.post("/comparisons", pair, file.formatted(""), qualified)
                        .each("/findings", "severity"))
                .containsOnly("SAFE");
    }

    @Test
    void aVersionOrADateThatCannotBeUsedIsNotTakenInSilence() {
        assertThat(propose(v1.version("4.0.0-rc1"))
                        .thenRefused(422, "version-missing")
                        .at("/problems"))
                .contains("4.0.0-rc1");

        String endless =
                v1.version("1.0.1") + "slaProperties: [{property: endOfLife, value: \"+999999999-01-01T00:00:00Z\"}]\n";
        assertThat(owner.upload("POST", "/contracts/orders/checks", endless).at("/warnings"))
                .contains("+999999999");
        owner.upload("POST", "/contracts/orders/proposals", endless).expect(201);
        assertThat(lastVersion().proposedSunset()).isNull();
    }

    @Test
    void aVersionPublishesItsServiceLevelsUnderTheirCommonNames() {
        String levels =
                "slaProperties: [{property: latency, value: 10, unit: min, element: orders.total}, {property: availability, value: '99.5%'}]";

        owner.upload("POST", "/contracts/orders/proposals", v1.version("1.1.0") + levels)
                .expect(201);

        assertThat(lastVersion().serviceLevels())
                .containsExactlyInAnyOrder(
                        new ServiceLevel("freshness", "orders.total", "PT10M"),
                        new ServiceLevel("availability", null, "99.5%"));
    }
}
