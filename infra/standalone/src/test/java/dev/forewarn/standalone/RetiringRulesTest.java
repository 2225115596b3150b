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
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rules R1 to R4, R6 and R8. */
class RetiringRulesTest {
    private static final String REASON = "{'reason': 'The cluster is going away'}";

    private final Orders orders = new Orders(doc -> doc.term("deprecationPeriod", "P30D"));
    private final Key owner = orders.owner;
    private final Instant sunset = now().plus(Duration.ofDays(30));

    @Test
    void r1ASunsetIsAtLeastTheDeprecationPeriodAwayAndAllWhoRemainGetANotice() {
        Key billing = orders.subscriber("invoices", "total");
        orders.tryDeprecate(", 'sunset': '%s'".formatted(sunset.minus(TICK))).refused(422, "sunset-too-soon");
        String deprecation = orders.deprecate(", 'sunset': '%s'".formatted(sunset));
        orders.tryDeprecate("").refused(409, "already-deprecated");

        assertThat(orders.inbox(billing, "DEPRECATION").each("/items", "deadline"))
                .containsExactly(sunset.toString());
        assertThat(owner.get(deprecation).each("/remaining", "consumer")).containsExactly("invoices");
        orders.answer(billing, "ACKNOWLEDGED");
        advanceDays(15);
        assertThat(orders.titles(billing, "INFO")).singleElement().asString().startsWith("Reminder");
    }

    @Test
    void r1TenConsumersGetNinetyDays() {
        Key many = team("many");
        IntStream.range(0, 9)
                .forEach(n -> orders.subscribe(many, "app-" + n, "[1]").expect(200));
        String forNine = orders.deprecate("");
        assertThat(owner.post(forNine + "/cancel").expect(200).instant("/sunset"))
                .isEqualTo(sunset);

        orders.read(many, "tenth", 1);
        Instant later = now().plus(Duration.ofDays(90));
        orders.tryDeprecate(", 'sunset': '%s'".formatted(later.minus(TICK))).refused(422, "sunset-too-soon");
        assertThat(owner.get(orders.deprecate("")).instant("/sunset")).isEqualTo(later);
    }

    @Test
    void r1AParallelPublicationStartsTheDeprecationAndAnswersWarnOfIt() {
        orders.publishAtOnce(orders.renamed());
        assertThat(owner.get("/deprecations?contract=" + orders.id).each("/items", "major", "sunset", "successor"))
                .containsExactly("1 " + sunset + " 2.0.0");

        Reply old = owner.get("/contracts/" + orders.id + "/versions/1.0.0").expect(200);
        assertThat(old.header("Deprecation")).isEqualTo("@" + now().getEpochSecond());
        assertThat(Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(old.header("Sunset"))))
                .isEqualTo(sunset.truncatedTo(ChronoUnit.SECONDS));
        assertThat(old.header("Link"))
                .isEqualTo("</api/v1/contracts/%s/versions/2.0.0>; rel=\"successor-version\"", orders.id);
        assertThat(owner.get("/contracts/" + orders.id + "/versions/2").header("Deprecation"))
                .isEqualTo("null");
    }

    @Test
    void r2ASunsetMovesOnlyLater() {
        Key billing = orders.subscriber("invoices");
        String deprecation = orders.deprecate("");
        owner.post(deprecation + "/postpone", "{'sunset': '%s'}", sunset).refused(409, "sunset-not-later");

        Instant later = sunset.plus(TICK);
        owner.post(deprecation + "/postpone", "{'sunset': '%s'}", later).expect(200);
        assertThat(billing.get(orders.notice(billing)).instant("/deadline")).isEqualTo(later);
        assertThat(orders.contract().instant("/majors/0/sunset")).isEqualTo(later);
        advanceTo(sunset);
        assertThat(owner.post(deprecation + "/retire", REASON).expect(409).blockers())
                .containsExactly("invoices SUNSET_AHEAD");
    }

    @Test
    void r2ADeprecatedMajorTakesNoNewSubscriptionUntilThatIsCancelled() {
        Key billing = orders.subscriber("invoices");
        String deprecation = orders.deprecate("");
        orders.subscribe(billing, "dunning", "[1]").refused(409, "major-deprecated");
        orders.subscribe(billing, "invoices", "[1]", "total").expect(200);

        assertThat(owner.post(deprecation + "/cancel").expect(200).at("/state")).isEqualTo("CANCELLED");
        owner.post(deprecation + "/retire").refused(409, "deprecation-cancelled");
        assertThat(orders.majors()).containsExactly("1 ACTIVE");
        orders.subscribe(billing, "dunning", "[1]").expect(200);
        assertThat(orders.inbox(billing, "DEPRECATION").each("/items", "outcome"))
                .containsExactly("CANCELLED");
    }

    @Test
    void r3AReadCountsForThirtyFiveDays() {
        Key finance = team("finance");
        orders.read(finance, "monthly", 1, "total", "customer_id");
        advanceDays(1);
        orders.read(finance, "monthly", 1, "total");

        advance(Duration.ofDays(34).minus(TICK));
        assertThat(orders.check(orders.renamed(), "").each("/affected", "consumer"))
                .containsExactly("monthly");
        advance(TICK);
        assertThat(orders.check(orders.renamed(), "").at("/verdict")).isEqualTo("PUBLISHABLE");

        advance(Duration.ofDays(1).minus(TICK));
        assertThat(orders.readers(1)).containsExactly("monthly");
        advance(TICK);
        assertThat(orders.readers(1)).isEmpty();
    }

    @Test
    void r3DroppingTheMajorOrAnsweringReadyTakesAConsumerOffWithItsReads() {
        Key billing = orders.subscriber("invoices", "total");
        Key shipping = orders.subscriber("labels", "total");
        orders.read(billing, "invoices", 1);
        orders.read(shipping, "labels", 1);
        orders.publishAtOnce(orders.renamed());

        orders.subscribe(billing, "invoices", "[1, 2]").expect(200);
        orders.answer(shipping, "ACKNOWLEDGED");
        assertThat(orders.readers(1)).containsExactly("invoices", "labels");

        orders.subscribe(billing, "invoices", "[2]").expect(200);
        orders.answer(shipping, "READY");
        assertThat(orders.readers(1)).isEmpty();
        assertThat(owner.get("/contracts/" + orders.id + "/subscriptions").each("/items", "consumer", "majors"))
                .containsExactly("invoices [2]", "labels [2]");
    }

    @Test
    void r4ALaterReadPutsAConsumerBackVoidsItsReadyAndAlertsBothTeams() {
        Key billing = orders.subscriber("invoices");
        String deprecation = orders.deprecate("");
        orders.answer(billing, "READY");
        orders.read(billing, "invoices", 1);
        assertThat(orders.readers(1)).as("a read that is not after the answer").isEmpty();

        advance(TICK);
        orders.read(billing, "invoices", 1);
        orders.read(billing, "invoices", 1);
        assertThat(owner.get(deprecation).each("/remaining", "consumer", "answer", "latecomer"))
                .containsExactly("invoices null false");
        assertThat(billing.get(orders.notice(billing)).at("/answer")).isEqualTo("null");
        for (Key team : List.of(billing, owner)) {
            assertThat(orders.titles(team, "ALERT")).singleElement().asString().contains("said it had moved");
        }

        orders.answer(billing, "READY");
        assertThat(orders.readers(1)).isEmpty();
    }

    @Test
    void r6BeforeTheSunsetNobodyMayRemainAndTheNoticePeriodMustHavePassed() {
        Key billing = orders.subscriber("invoices");
        String retire = orders.deprecate("") + "/retire";
        assertThat(owner.post(retire, REASON).refused(409, "gate-closed").blockers())
                .containsExactly("invoices SUNSET_AHEAD");
        orders.answer(billing, "READY");
        assertThat(orders.titles(billing, "INFO")).anyMatch(title -> title.contains("Subscribe it again"));

        advance(Duration.ofDays(14).minus(TICK));
        assertThat(owner.post(retire, REASON).expect(409).blockers()).containsExactly("null ANNOUNCEMENT_TOO_RECENT");
        advance(TICK);
        assertThat(owner.post(retire).expect(200).at("/state")).isEqualTo("RETIRED");
        assertThat(orders.majors()).containsExactly("1 RETIRED");
    }

    @Test
    void r6FromTheSunsetOnPassingSomebodyTakesAReason() {
        Key billing = orders.subscriber("invoices");
        String retire = orders.deprecate(", 'autoRetire': true") + "/retire";

        orders.showNotices(billing);
        advanceTo(sunset.minus(TICK));
        owner.post(retire, REASON).refused(409, "gate-closed");
        advance(TICK);
        orders.read(team("finance"), "latecomer", 1);
        assertThat(owner.post(retire).refused(409, "reason-required").blockers())
                .containsExactly("latecomer STILL_REMAINS", "latecomer UNREACHED", "invoices STILL_REMAINS");
        owner.post(retire, REASON).expect(200);
        assertThat(orders.titles(billing, "ALERT"))
                .anyMatch(title -> title.contains("was retired") && title.contains("The cluster is going away"));
    }

    @Test
    void r6EachWhoRemainsHasItsFullNoticePeriodFirst() {
        Orders slow = new Orders(doc -> doc.term("deprecationPeriod", "P30D").term("externalNoticePeriod", "P45D"));
        Key partner = externalTeam("partner");
        ADMIN.put(slow.subscription(partner, "feed"), "{'majors': [1]}").expect(200);
        String retire = slow.deprecate("") + "/retire";

        slow.showNotices(partner);
        advance(Duration.ofDays(45).minus(TICK));
        assertThat(slow.owner.post(retire, REASON).expect(409).blockers()).containsExactly("feed NOTICE_RUNNING");
        advance(TICK);
        slow.owner.post(retire, REASON).expect(200);
    }

    @Test
    void r6ItRetiresByItselfAtTheSunsetIfAsked() {
        String deprecation = orders.deprecate("");
        owner.post(deprecation + "/retire", "{'whenReady': true}").expect(200);

        advanceTo(sunset.minus(TICK));
        assertThat(orders.majors()).containsExactly("1 DEPRECATED");
        advance(TICK);
        assertThat(orders.majors()).containsExactly("1 RETIRED");
    }

    @Test
    void r6OnlyAnOverrideLiftsAVeto() {
        Orders vetoed = new Orders(doc -> doc.term("consent", true));
        Key billing = vetoed.subscriber("invoices");
        String retire = vetoed.deprecate("") + "/retire";
        advanceDays(90);
        assertThat(vetoed.owner.post(retire, REASON).expect(409).blockers())
                .containsExactly("invoices CONSENT_REQUIRED");

        ADMIN.post(retire, "{'override': true, 'reason': 'Court order'}").expect(200);
        assertThat(vetoed.titles(billing, "ALERT"))
                .anyMatch(title -> title.contains("override") && title.contains("Court order"));
    }

    @Test
    void r8ARetiredMajorStaysReadableAndAReadOfItRaisesOneAlertADay() {
        Key finance = team("finance");
        String deprecation = orders.deprecate("");
        advanceDays(14);
        owner.post(deprecation + "/retire").expect(200);
        assertThat(finance.get("/contracts/" + orders.id + "/versions/1.0.0")
                        .expect(200)
                        .at("/state"))
                .isEqualTo("RETIRED");
        orders.subscribe(finance, "close", "[1]").refused(409, "major-retired");

        orders.read(finance, "close", 1);
        assertThat(orders.titles(owner, "ALERT"))
                .as("a read that is not after the retirement")
                .isEmpty();
        for (int read = 0; read < 2; read++) {
            advance(TICK);
            orders.read(finance, "close", 1);
        }
        for (Key team : List.of(finance, owner)) {
            assertThat(orders.titles(team, "ALERT")).singleElement().asString().contains("after it was retired");
        }
    }

    @Test
    void r8ARetirementIsUndoneOnlyWithAReason() {
        String deprecation = orders.deprecate(", 'autoRetire': true");
        owner.post(deprecation + "/reinstate", REASON).refused(409, "deprecation-announced");
        advanceTo(sunset);
        owner.post(deprecation + "/reinstate").refused(422, "reason-required");

        assertThat(owner.post(deprecation + "/reinstate", "{'reason': 'Too soon'}")
                        .expect(200)
                        .at("/state"))
                .isEqualTo("ANNOUNCED");
        advanceDays(1);
        assertThat(orders.majors()).containsExactly("1 DEPRECATED");
    }

    @Test
    void r8AMajorWhoseLocationIsTakenCannotComeBack() {
        String deprecation = orders.deprecate(", 'autoRetire': true");
        advanceTo(sunset);
        orders.publishAtOnce(orders.renamed().inPlace());
        owner.post(deprecation + "/reinstate", REASON).refused(409, "location-taken");
    }
}
