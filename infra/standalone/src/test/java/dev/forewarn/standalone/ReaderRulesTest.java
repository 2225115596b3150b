package dev.forewarn.standalone;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.TestSite.TICK;
import static dev.forewarn.standalone.TestSite.advance;
import static dev.forewarn.standalone.TestSite.advanceDays;
import static dev.forewarn.standalone.TestSite.now;
import static dev.forewarn.standalone.TestSite.team;
import static dev.forewarn.standalone.TestSite.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Rules R5, R7 and R9, and what batches of reads do. */
class ReaderRulesTest {
    private static final String STRING = "logicalType: string";

    private final Orders orders = new Orders();
    private final Key owner = orders.owner;
    private final String job = unique("job");

    @Test
    void r5AnUnclaimedReaderRemainsAndItsNoticeGoesToTheOwnerUntilATeamClaimsIt() {
        orders.read(ADMIN, job + "-nightly", 1);
        String proposal = orders.open(orders.renamed(), "");
        String notice = orders.notice(owner);
        assertThat(owner.get(notice).at("/unclaimed")).isEqualTo("true");
        owner.post(notice + "/answers", "{'answer': 'READY'}").refused(403, "forbidden");
        String deadline = owner.get(proposal).at("/consumers/0/deadline");
        advanceDays(1);

        Key finance = team("finance");
        finance.post("/claims", "{'pattern': 'j*'}").refused(422, "pattern-too-wide");
        finance.post("/claims", "{'pattern': '%s-*', 'consumer': 'close'}", job.toUpperCase(Locale.ROOT))
                .expect(201);
        team("rival").post("/claims", "{'pattern': '%s-*'}", job).refused(409, "already-claimed");
        orders.read(ADMIN, job + "-weekly", 1);

        orders.showNotices(finance);
        assertThat(owner.get(proposal).each("/consumers", "team", "consumer", "deadline"))
                .containsExactly(finance + " close " + now().plus(Duration.ofDays(14)));
        assertThat(owner.post(proposal + "/publish", "{'reason': 'It came late'}")
                        .expect(409)
                        .each("/blockers", "reason", "until"))
                .as("a claim costs the reader none of its notice")
                .containsExactly("NOTICE_RUNNING " + deadline);
        advanceDays(13);
        assertThat(owner.post(proposal + "/publish")
                        .refused(409, "reason-required")
                        .blockers())
                .containsExactly("close LATECOMER");
        orders.answer(finance, "READY");
        owner.post(proposal + "/publish").expect(200);
    }

    @Test
    void r5TheOwnerDismissesAnUnclaimedReaderUntilItsNextRead() {
        Key finance = team("finance");
        orders.read(finance, "close", 1);
        orders.read(ADMIN, job, 1);
        String dismissal = "{'contract': '%s', 'consumer': '%s', 'reason': 'A one-off query'}";
        finance.post("/readers/dismissals", dismissal, orders.id, job).refused(403, "forbidden");
        owner.post("/readers/dismissals", dismissal, orders.id, "close").refused(404, "reader-not-found");

        owner.post("/readers/dismissals", dismissal, orders.id, job).expect(204);
        orders.read(ADMIN, job, 1);
        assertThat(orders.readers(1)).containsExactly("close");
        advance(TICK);
        orders.read(ADMIN, job, 1);
        assertThat(orders.readers(1)).containsExactly(job, "close");
    }

    @Test
    void r5AnAdminIgnoresReadersByPatternUnlessATeamClaimsThem() {
        orders.read(ADMIN, job + "-a", 1);
        owner.post("/claims", "{'pattern': '%s-*', 'ignore': true}", job).refused(403, "forbidden");
        ADMIN.post("/claims", "{'pattern': '%s-*', 'ignore': true}", job).expect(201);
        assertThat(orders.read(ADMIN, job + "-b", 1).at("/ignored")).isEqualTo("1");
        assertThat(orders.check(orders.renamed(), "").at("/verdict")).isEqualTo("PUBLISHABLE");

        team("finance").post("/claims", "{'pattern': '%s-b'}", job).expect(201);
        orders.read(ADMIN, job + "-b", 1);
        assertThat(orders.readers(1)).containsExactly(job + "-b");
    }

    @Test
    void r7AStaleSourceMakesRetiringTakeAReasonUntilItReportsAgain() {
        String source = unique("warehouse");
        String report = "{'source': '%s', 'reads': [{'location': 'topic:%s.v1', 'consumer': 'x', 'at': '%s'}]}";
        owner.post("/reads", report, source, orders.id, now()).refused(403, "forbidden");
        String retire = orders.deprecate("") + "/retire";
        advanceDays(14);
        ADMIN.post("/reads", report, source, orders.id, now().minus(Duration.ofDays(40)))
                .expect(202);

        advance(Duration.ofDays(2).minus(TICK));
        assertThat(owner.get("/readers?contract=" + orders.id).each("/sources", "name", "stale"))
                .containsExactly(source + " false");
        assertThat(orders.check(orders.renamed().inPlace(), "").at("/verdict")).isEqualTo("PUBLISHABLE");
        advance(TICK);
        assertThat(owner.post(retire).refused(409, "reason-required").at("/detail"))
                .contains(source);
        assertThat(orders.check(orders.renamed().inPlace(), "").blockers()).containsExactly("null SOURCE_STALE");

        ADMIN.post("/reads", "{'source': '%s', 'reads': []}", source).expect(202);
        assertThat(orders.check(orders.renamed().inPlace(), "").at("/verdict")).isEqualTo("PUBLISHABLE");
        advanceDays(2);
        owner.post(retire).refused(409, "reason-required");
        ADMIN.delete("/readers/sources/" + source).expect(204);
        owner.post(retire).expect(200);
    }

    @Test
    void r9ARenameOnOneTopicIsOneWait() {
        Key billing = orders.subscriber("invoices", "customer_id");
        Key everything = orders.subscriber("everything");
        orders.subscriber("labels", "country");
        String old = orders.v1.fields().get("customer_id");
        orders.publishAtOnce(
                orders.v1.version("1.1.0").with("buyer_id", "logicalType: string, description: Who placed it"));
        String field = ", 'field': 'customer_id', 'replacement': 'buyer_id'";
        orders.tryDeprecate(field
                        + ", 'sunset': '%s'"
                                .formatted(now().plus(Duration.ofDays(14)).minus(TICK)))
                .refused(422, "sunset-too-soon");
        String deprecation = orders.deprecate(field);
        assertThat(owner.get(deprecation).each("/remaining", "consumer")).containsExactly("everything", "invoices");

        orders.subscribe(billing, "invoices", "[1]", "buyer_id").expect(200);
        orders.answer(everything, "READY");
        advance(Duration.ofDays(14).minus(TICK));
        Doc renamed =
                orders.v1.version("2.0.0").inPlace().without("customer_id").with("buyer_id", old);
        assertThat(orders.check(renamed, "").at("/verdict")).isEqualTo("NEEDS_NOTICE");
        advance(TICK);
        assertThat(orders.contract().each("/majors/0/deprecatedFields", "field", "state"))
                .containsExactly("orders.customer_id RETIRED");

        assertThat(orders.check(renamed.with("buyer_id", old + ", logicalTypeOptions: {maxLength: 5}"), "")
                        .each("/affected", "consumer"))
                .as("a constraint that the old field never had")
                .containsExactly("everything", "invoices");
        orders.propose(renamed.version("1.2.0"), "").refused(409, "needs-new-major");
        orders.publishAtOnce(renamed);
    }

    @Test
    void r9OnlyAReadThatNamesTheFieldVoidsAReady() {
        Key billing = orders.subscriber("invoices");
        String deprecation = orders.deprecate(", 'field': 'country'");
        orders.answer(billing, "READY");
        advance(TICK);
        orders.read(billing, "invoices", 1);
        orders.read(billing, "invoices", 1, "total");
        assertThat(owner.get(deprecation).each("/remaining", "consumer")).isEmpty();

        orders.read(billing, "invoices", 1, "Country");
        assertThat(owner.get(deprecation).each("/remaining", "consumer", "answer"))
                .containsExactly("invoices null");
        advanceDays(14);
        assertThat(owner.get(deprecation).at("/state")).isEqualTo("ANNOUNCED");
    }

    @Test
    void r9AFlagInANewVersionDeprecatesItsFieldAndLiftingItCancelsThat() {
        Doc both = orders.v1.version("1.1.0").with("region", STRING);
        orders.publishAtOnce(both.with("country", orders.v1.fields().get("country") + ", deprecated: true"));
        String deprecations = "/deprecations?field=country&contract=" + orders.id;
        assertThat(owner.get(deprecations).each("/items", "replacement", "state"))
                .containsExactly("orders.region ANNOUNCED");

        orders.publishAtOnce(both.version("1.2.0"));
        assertThat(owner.get(deprecations).each("/items", "state")).containsExactly("CANCELLED");
    }

    @Test
    void aBatchThatComesTwiceLateOrOutOfOrderChangesNothing() {
        Key finance = team("finance");
        Instant first = now();
        String batch = "{'reads': [{'contract': '%s', 'major': 1, 'consumer': 'close', 'at': '%s'}]}";
        orders.deprecate("");
        advanceDays(2);
        for (Instant at : List.of(now(), first, now(), first.minus(Duration.ofDays(100)))) {
            finance.post("/reads", batch, orders.id, at).expect(202);
            assertThat(owner.get("/readers?contract=" + orders.id).each("/items", "lastSeen"))
                    .containsExactly(now().toString());
        }

        orders.answer(finance, "READY");
        finance.post("/reads", batch, orders.id, first).expect(202);
        assertThat(orders.readers(1)).isEmpty();
        assertThat(orders.audit("type=ReaderSeen,ConsumerReturned").each("/items", "type"))
                .containsExactly("ReaderSeen");
    }

    @Test
    void aBadReadIsReportedAndTheRestOfItsBatchIsKept() {
        Reply answer = team("finance")
                .post("/reads", """
                {'reads': [
                  {'contract': '%1$s', 'major': 1, 'consumer': 'future', 'at': '%2$s'},
                  {'contract': 'no-such-contract', 'major': 1, 'consumer': 'lost'},
                  {'contract': '%1$s', 'major': 7, 'consumer': 'lost'},
                  {'contract': '%1$s', 'major': 1},
                  {'location': 'table:nobody.names.this', 'consumer': 'elsewhere'},
                  {'contract': '%1$s', 'major': 1, 'consumer': 'a.b/$c é'}]}
                """, orders.id, now().plus(Duration.ofHours(1)))
                .expect(202);

        assertThat(answer.each("/rejected", "index", "code"))
                .containsExactly("0 read-in-future", "1 unknown-contract", "2 unknown-major", "3 invalid-read");
        assertThat(answer.at("/accepted") + " " + answer.at("/unmatched")).isEqualTo("1 1");
        assertThat(orders.readers(1)).containsExactly("a.b/$c é");
    }

    @Test
    void progressShowsWhoRemainedEachDayTheirPromisesAndReadsByMajor() {
        Key billing = orders.subscriber("invoices", "total");
        Key shipping = orders.subscriber("labels", "total");
        LocalDate start = LocalDate.ofInstant(now(), ZoneOffset.UTC);
        orders.publishAtOnce(orders.renamed());
        orders.read(billing, "invoices", 1);
        orders.read(shipping, "labels", 1);
        shipping.post(
                        orders.notice(shipping) + "/answers",
                        "{'answer': 'ACKNOWLEDGED', 'migrateBy': '%s'}",
                        start.plusDays(1))
                .expect(200);
        advanceDays(2);
        orders.subscribe(billing, "invoices", "[2]").expect(200);
        orders.read(billing, "invoices", 2);

        Reply progress = owner.get("/deprecations/"
                + owner.get("/deprecations?contract=" + orders.id).at("/items/0/id") + "/progress");
        assertThat(progress.each("/remainingByDay", "remaining")).containsExactly("2", "2", "1");
        assertThat(progress.each("/promised", "consumer", "overdue")).containsExactly("labels true");
        assertThat(progress.each("/reads", "day", "major", "reads"))
                .containsExactly(start + " 1 2", start.plusDays(2) + " 2 1");
    }
}
