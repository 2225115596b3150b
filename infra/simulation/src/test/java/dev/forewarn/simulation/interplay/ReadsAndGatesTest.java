package dev.forewarn.simulation.interplay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reads that the migration service counts, as the gates and inboxes of the others show them. */
class ReadsAndGatesTest extends ThreeServicesFixture {
    private final ApiUser finance = team("finance");
    private final Doc withoutTotal = v1.version("2.0.0").inPlace().without("total");

    @Test
    void r3_aReadCountsForThirtyFiveDays() {
        givenOrders();

        read(finance, "monthly", 1, "total", "customer_id");
        advanceDays(1);
        read(finance, "monthly", 1, "total");

        advance(Duration.ofDays(34).minus(TICK));
        assertThat(check(v1.renamed()).each("/affected", "consumer")).containsExactly("monthly");
        advance(TICK);
        assertThat(check(v1.renamed()).at("/verdict")).isEqualTo("PUBLISHABLE");

        advance(Duration.ofDays(1).minus(TICK));
        assertThat(readers(1)).containsExactly("monthly");
        advance(TICK);
        assertThat(readers(1)).isEmpty();
    }

    @Test
    void n1_aColumnIsKnownByItsPhysicalNameToo() {
        givenOrders(doc -> doc.with("order_date", "logicalType: date, physicalName: ord_dt"));
        read(finance, "query", 1, "ORD_DT", "total");
        givenSubscriber("viewers/view", "ord_dt");
        Doc next = v1.version("2.0.0");

        assertThat(check(next.without("order_date")).each("/affected", "consumer"))
                .containsExactly("query", "view");
        assertThat(check(next.without("country")).each("/affected", "consumer")).isEmpty();
    }

    @Test
    void r11_anImportedHistoryCountsAtOnceInAnyOrder() {
        givenOrders();
        readDaysAgo(finance, "close", 60, "total");
        assertThat(check(withoutTotal).each("/dormant", "consumer")).containsExactly("close");

        readDaysAgo(finance, "close", 150, "total");
        Response check = check(withoutTotal);
        assertThat(check.each("/affected", "consumer")).containsExactly("close");
        assertThat(check.each("/dormant", "consumer")).isEmpty();
    }

    @Test
    void r11_aReaderThatHasLapsedIsDormantFor400DaysAndItsTeamIsInformed() {
        givenOrders();
        Instant read = now();
        read(finance, "close", 1, "total");
        advanceDays(35);
        assertThat(titles(finance, "INFO")).singleElement().asString().contains("close is dormant");
        assertThat(check(withoutTotal).each("/dormant", "consumer", "lastSeen")).containsExactly("close " + read);
        assertThat(check(v1.renamed()).each("/dormant", "consumer")).isEmpty();
        assertThat(owner.get(deprecate("'field': 'total', 'autoRetire': false")).each("/dormant", "consumer"))
                .containsExactly("close");

        Response published = propose(withoutTotal).expect(201);
        assertThat(published.each("/dormant", "consumer")).containsExactly("close");
        assertThat(titles(finance, "INFO"))
                .anyMatch(title -> title.contains("2.0.0") && title.contains("This concerns the dormant"));

        advance(Duration.ofDays(400).minus(TICK));
        assertThat(dormant()).containsExactly("close");
        advance(TICK);
        assertThat(dormant()).isEmpty();
    }

    @Test
    void n13_aLapseOfAReaderOrOfOneOfItsFieldsEndsNoRunningNotice() {
        givenOrders();
        readDaysAgo(finance, "close", 30, "total");
        readDaysAgo(finance, "warehouse", 30, "total");
        readDaysAgo(finance, "warehouse", 15, "order_id");
        readDaysAgo(finance, "warehouse", 1, "order_id");
        String proposal = givenProposal(withoutTotal, "autoPublish=true");
        showNotices(finance);

        advanceDays(6);
        owner.get(proposal).thenBlockedBy("close NOTICE_RUNNING", "warehouse NOTICE_RUNNING");
        advanceDays(8);
        assertThat(owner.get(proposal).at("/state")).isEqualTo("PUBLISHED");
    }

    private List<String> dormant() {
        return owner.get("/readers?contract=orders").each("/dormant", "consumer");
    }
}
