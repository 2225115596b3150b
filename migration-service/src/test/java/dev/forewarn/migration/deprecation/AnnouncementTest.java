package dev.forewarn.migration.deprecation;

import static dev.forewarn.events.Answer.ACKNOWLEDGED;
import static dev.forewarn.fixture.testing.Events.versionPublished;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ContractEvent.OwnershipTransferred;
import dev.forewarn.events.DeprecationEvent.DeprecationCancelled;
import dev.forewarn.events.DeprecationEvent.SunsetPostponed;
import dev.forewarn.events.NoticeEvent.DeadlinesExtended;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.migration.MigrationFixture;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Announcing, postponing and cancelling a deprecation. */
class AnnouncementTest extends MigrationFixture {
    private static final String REASON = "{'reason': 'The cluster is going away'}";

    private final Instant sunset = now().plus(Duration.ofDays(30));

    @BeforeEach
    void givenTheContract() {
        givenOrders(doc -> doc.term("deprecationPeriod", "P30D"));
    }

    @Test
    void r1_aSunsetIsAtLeastTheDeprecationPeriodAwayAndAllWhoRemainGetANotice() {
        ApiUser billing = givenSubscriber("billing/invoices", "total");
        tryDeprecate("'sunset': '%s'".formatted(sunset.minus(TICK))).thenRefused(422, "sunset-too-soon");
        String deprecation = deprecate("'sunset': '%s'".formatted(sunset));
        tryDeprecate().thenRefused(409, "already-deprecated");

        assertThat(latestNoticeOf(billing).request().notBefore()).isEqualTo(sunset);
        assertThat(owner.get(deprecation).each("/remaining", "consumer")).containsExactly("invoices");
    }

    @Test
    void r1_tenConsumersGetNinetyDays() {
        ApiUser many = team("many");
        IntStream.range(0, 9).forEach(n -> givenSubscriber("many/app-" + n));
        String forNine = deprecate();
        assertThat(owner.post(forNine + "/cancel").expect(200).instant("/sunset"))
                .isEqualTo(sunset);

        read(many, "tenth", 1);
        Instant later = now().plus(Duration.ofDays(90));
        tryDeprecate("'sunset': '%s'".formatted(later.minus(TICK))).thenRefused(422, "sunset-too-soon");
        assertThat(owner.get(deprecate()).instant("/sunset")).isEqualTo(later);
    }

    @Test
    void r1_aParallelPublicationStartsTheDeprecationOfTheOldMajor() {
        givenSubscriber("billing/invoices");

        givenParallelMajor();

        assertThat(owner.get("/deprecations?contract=orders").each("/items", "major", "sunset", "successor"))
                .containsExactly("1 " + sunset + " 2.0.0");
        assertThat(readers(1)).containsExactly("invoices");
    }

    @Test
    void r1_theDefaultSunsetIsTheEarliestAllowedOrALaterEndOfLife() {
        given(versionPublished(v1.version("1.0.1").term("deprecationPeriod", "P90D"), ""));
        assertThat(owner.post(deprecate() + "/cancel").instant("/sunset")).isEqualTo(now().plus(Duration.ofDays(90)));
        Instant endOfLife = now().plus(Duration.ofDays(200));

        given(versionPublished(v1.version("1.0.2"), "'proposedSunset': '%s'", endOfLife));

        assertThat(owner.get(deprecate()).instant("/sunset")).isEqualTo(endOfLife);
    }

    @Test
    void r2_aSunsetMovesOnlyLater() {
        givenSubscriber("billing/invoices");
        String deprecation = deprecate();
        owner.post(deprecation + "/postpone", "{'sunset': '%s'}", sunset).thenRefused(409, "sunset-not-later");

        Instant later = sunset.plus(TICK);
        owner.post(deprecation + "/postpone", "{'sunset': '%s'}", later).expect(200);
        assertThat(thenPublished(DeadlinesExtended.class).extensions().get(0).deadline())
                .isEqualTo(later);
        assertThat(thenPublished(SunsetPostponed.class).sunset()).isEqualTo(later);
        advanceTo(sunset);
        owner.post(deprecation + "/retire", REASON).expect(409).thenBlockedBy("invoices SUNSET_AHEAD");
    }

    @Test
    void r2_aCancelledDeprecationClosesItsNoticesAndRetiresNothing() {
        givenSubscriber("billing/invoices");
        String deprecation = deprecate();

        assertThat(owner.post(deprecation + "/cancel").expect(200).at("/state")).isEqualTo("CANCELLED");

        assertThat(thenPublished(DeprecationCancelled.class).remaining())
                .map(ConsumerId::name)
                .containsExactly("invoices");
        assertThat(closedNotices()).containsExactly("invoices CANCELLED");
        owner.post(deprecation + "/retire").thenRefused(409, "deprecation-cancelled");
    }

    @Test
    void p10_afterATransferOnlyTheNewOwnerDeprecates() {
        ApiUser heir = team("heir");

        given(new OwnershipTransferred(
                ORDERS_ID, owner.identity().team(), heir.identity().team(), null));

        tryDeprecate().thenRefused(403, "forbidden");
        heir.post("/deprecations", "{'contract': 'orders', 'major': 1}").expect(201);
    }

    @Test
    void n12_aDeprecationShowsWhoWasNotReachedFromItsFirstDay() {
        ApiUser billing = givenSubscriber("billing/invoices");
        String deprecation = deprecate();
        assertThat(owner.get(deprecation).each("/remaining", "reached")).containsExactly("false");
        advanceDays(90);
        owner.get(deprecation).thenBlockedBy("invoices STILL_REMAINS", "invoices UNREACHED");

        givenNoticesReached(billing);
        assertThat(owner.get(deprecation).each("/remaining", "reached")).containsExactly("true");
    }

    @Test
    void progressShowsWhoRemainedEachDayTheirPromisesAndReadsByMajor() {
        ApiUser billing = givenSubscriber("billing/invoices", "total");
        ApiUser shipping = givenSubscriber("shipping/labels", "total");
        LocalDate start = LocalDate.ofInstant(now(), ZoneOffset.UTC);
        String deprecation = givenParallelMajor();
        read(billing, "invoices", 1);
        read(shipping, "labels", 1);
        givenAnswer(
                latestNoticeOf(shipping),
                ACKNOWLEDGED,
                start.plusDays(1).atStartOfDay().toInstant(ZoneOffset.UTC),
                false);
        advanceDays(2);
        givenSubscription(billing, "invoices", List.of(2));
        read(billing, "invoices", 2);

        Response progress = owner.get(deprecation + "/progress");
        assertThat(progress.each("/remainingByDay", "remaining")).containsExactly("2", "2", "1");
        assertThat(progress.each("/promised", "consumer", "overdue")).containsExactly("labels true");
        assertThat(progress.each("/reads", "day", "major", "reads"))
                .containsExactly(start + " 1 2", start.plusDays(2) + " 2 1");
    }
}
