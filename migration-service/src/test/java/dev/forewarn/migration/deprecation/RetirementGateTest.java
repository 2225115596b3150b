package dev.forewarn.migration.deprecation;

import static dev.forewarn.events.Answer.READY;
import static dev.forewarn.fixture.testing.Events.versionPublished;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.DeprecationEvent.DeprecationCompleted;
import dev.forewarn.events.DeprecationEvent.DeprecationReinstated;
import dev.forewarn.events.DeprecationEvent.RetirementRequested;
import dev.forewarn.events.ReaderEvent.RetiredDataRead;
import dev.forewarn.events.ReaderEvent.SourceRecovered;
import dev.forewarn.events.ReaderEvent.SourceWentStale;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.migration.MigrationFixture;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When a major may be retired, and how that is undone. */
class RetirementGateTest extends MigrationFixture {
    private static final String REASON = "{'reason': 'The cluster is going away'}";

    private final Instant sunset = now().plus(Duration.ofDays(30));

    @Test
    void r6_beforeTheSunsetNobodyMayRemainAndTheNoticePeriodMustHavePassed() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        ApiUser billing = givenSubscriber("billing/invoices");
        String retire = deprecate() + "/retire";
        owner.post(retire, REASON).thenRefused(409, "gate-closed").thenBlockedBy("invoices SUNSET_AHEAD");
        givenAnswer(billing, READY);

        advance(Duration.ofDays(14).minus(TICK));
        owner.post(retire, REASON).expect(409).thenBlockedBy("null ANNOUNCEMENT_TOO_RECENT");
        advance(TICK);
        owner.post(retire).expect(200);
        givenRetirementConfirmed();
        assertThat(owner.get("/deprecations?contract=orders").each("/items", "state"))
                .containsExactly("RETIRED");
    }

    @Test
    void r6_fromTheSunsetOnPassingSomebodyTakesAReason() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        ApiUser billing = givenSubscriber("billing/invoices");
        String retire = deprecate("'autoRetire': true") + "/retire";

        givenNoticesReached(billing);
        advanceTo(sunset.minus(TICK));
        owner.post(retire, REASON).thenRefused(409, "gate-closed");
        advance(TICK);
        read(team("finance"), "latecomer", 1);
        owner.post(retire)
                .thenRefused(409, "reason-required")
                .thenBlockedBy("invoices STILL_REMAINS", "latecomer STILL_REMAINS", "latecomer UNREACHED");
        owner.post(retire, REASON).expect(200);
        givenRetirementConfirmed();
        DeprecationCompleted completed = thenPublished(DeprecationCompleted.class);
        assertThat(completed.remaining()).map(ConsumerId::name).containsExactlyInAnyOrder("invoices", "latecomer");
        assertThat(completed.reason()).isEqualTo("The cluster is going away");
    }

    @Test
    void r6_eachWhoRemainsHasItsFullNoticePeriodFirst() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D").term("externalNoticePeriod", "P45D"));
        ApiUser partner = externalTeam("partner");
        givenSubscription(partner, "feed", List.of(1));
        String retire = deprecate() + "/retire";

        givenNoticesReached(partner);
        advance(Duration.ofDays(45).minus(TICK));
        owner.post(retire, REASON).expect(409).thenBlockedBy("feed NOTICE_RUNNING");
        advance(TICK);
        owner.post(retire, REASON).expect(200);
    }

    @Test
    void r6_itRetiresByItselfAtTheSunsetIfAsked() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        String deprecation = deprecate();
        owner.post(deprecation + "/retire", "{'whenReady': true}").expect(200);

        advanceTo(sunset.minus(TICK));
        assertThat(published(RetirementRequested.class)).isEmpty();
        advance(TICK);
        thenPublished(RetirementRequested.class);
    }

    @Test
    void r6_onlyAnOverrideLiftsAVeto() {
        givenOrders(doc -> doc.term("consent", true));
        givenSubscriber("billing/invoices");
        String retire = deprecate() + "/retire";
        advanceDays(90);
        owner.post(retire, REASON).expect(409).thenBlockedBy("invoices CONSENT_REQUIRED");

        admin.post(retire, "{'override': true, 'reason': 'Court order'}").expect(200);
        givenRetirementConfirmed();
        assertThat(thenPublished(DeprecationCompleted.class))
                .extracting(DeprecationCompleted::override, DeprecationCompleted::reason)
                .containsExactly(true, "Court order");
    }

    @Test
    void r7_aStaleSourceMakesRetiringTakeAReasonUntilItReportsAgain() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        String source = "warehouse";
        String report = "{'source': '%s', 'reads': [{'location': 'topic:%s.v1', 'consumer': 'x', 'at': '%s'}]}";
        owner.post("/reads", report, source, ORDERS, now()).thenRefused(403, "forbidden");
        String retire = deprecate() + "/retire";
        advanceDays(14);
        admin.post("/reads", report, source, ORDERS, now().minus(Duration.ofDays(40)))
                .expect(202);

        advance(Duration.ofDays(2).minus(TICK));
        assertThat(owner.get("/readers?contract=orders").each("/sources", "name", "stale"))
                .containsExactly(source + " false");
        assertThat(published(SourceWentStale.class)).isEmpty();
        advance(TICK);
        assertThat(owner.post(retire).thenRefused(409, "reason-required").at("/detail"))
                .contains(source);
        assertThat(thenPublished(SourceWentStale.class).source()).isEqualTo(source);

        admin.post("/reads", "{'source': '%s', 'reads': []}", source).expect(202);
        assertThat(thenPublished(SourceRecovered.class).source()).isEqualTo(source);
        advanceDays(2);
        owner.post(retire).thenRefused(409, "reason-required");
        admin.delete("/readers/sources/" + source).expect(204);
        owner.post(retire).expect(200);
    }

    @Test
    void p11_nothingIsRetiredWhileAnotherServiceLags() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        String retire = deprecate() + "/retire";
        advanceDays(14);
        givenOtherServicesLag(true);

        owner.post(retire, REASON).thenRefused(409, "gate-closed").thenBlockedBy("null SERVICE_LAGGING");

        givenOtherServicesLag(false);
        owner.post(retire).expect(200);
    }

    @Test
    void n4_aPublicationInPlaceCompletesTheDeprecationOfTheOldMajor() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        String deprecation = deprecate();

        givenMajorInPlace("");

        assertThat(owner.get(deprecation).at("/state")).isEqualTo("RETIRED");
    }

    @Test
    void r8_aReadOfARetiredMajorIsReportedOnceADay() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        ApiUser finance = team("finance");
        String deprecation = deprecate();
        advanceDays(14);
        owner.post(deprecation + "/retire").expect(200);
        givenRetirementConfirmed();

        read(finance, "close", 1);
        assertThat(published(RetiredDataRead.class))
                .as("a read that is not after the retirement")
                .isEmpty();
        for (int read = 0; read < 2; read++) {
            advance(TICK);
            read(finance, "close", 1);
        }

        assertThat(thenPublished(RetiredDataRead.class).consumer()).hasToString("finance/close");
    }

    @Test
    void r8_aRetirementIsUndoneOnlyWithAReason() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        String deprecation = deprecate("'autoRetire': true");
        owner.post(deprecation + "/reinstate", REASON).thenRefused(409, "deprecation-announced");
        advanceTo(sunset);
        givenRetirementConfirmed();
        owner.post(deprecation + "/reinstate").thenRefused(422, "reason-required");

        assertThat(owner.post(deprecation + "/reinstate", "{'reason': 'Too soon'}")
                        .expect(200)
                        .at("/state"))
                .isEqualTo("ANNOUNCED");
        advanceDays(1);
        assertThat(thenPublished(DeprecationReinstated.class).reason()).isEqualTo("Too soon");
        assertThat(published(RetirementRequested.class))
                .as("it does not retire by itself again")
                .hasSize(1);
    }

    @Test
    void r8_aMajorWhoseLocationIsTakenCannotComeBack() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        String deprecation = deprecate("'autoRetire': true");
        advanceTo(sunset);
        givenRetirementConfirmed();
        given(versionPublished(v1.renamed().inPlace(), ""));
        owner.post(deprecation + "/reinstate", REASON).thenRefused(409, "location-taken");
    }

    @Test
    void p12_undoingARetirementWhereAnotherTeamIsNowServedTakesAnAdmin() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
        String deprecation = deprecate();
        admin.post(deprecation + "/retire", "{'override': true, 'reason': 'Unused'}")
                .expect(200);
        givenRetirementConfirmed();
        givenContract(Doc.of("ledger", "billing").topic("orders.v1"));

        owner.post(deprecation + "/reinstate", "{'reason': 'Used after all'}").thenRefused(409, "location-taken");
        admin.post(deprecation + "/reinstate", "{'reason': 'Both belong there'}")
                .expect(200);
    }
}
