package dev.forewarn.notification.delivery;

import static dev.forewarn.fixture.testing.Events.versionPublished;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.forewarn.events.NoticeEvent.NoticeReached;
import dev.forewarn.events.TeamEvent.TeamUpdated;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.fixture.testing.StandIn;
import dev.forewarn.notification.NotificationFixture;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Notices on their way to mail, Slack, PagerDuty and webhooks, through the real senders. */
class DeliveryTest extends NotificationFixture {
    private static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(new byte[32]);
    private static final String PAGER_KEY = "7".repeat(32);

    @AutoClose("stop")
    private static final GreenMail MAIL = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());

    private final ApiUser team = team("billing");

    DeliveryTest() throws Exception {
        super(Map.of(
                "forewarn.smtp.host",
                "127.0.0.1",
                "forewarn.smtp.port",
                String.valueOf(MAIL.getSmtp().getPort()),
                "forewarn.smtp.security",
                "none",
                "forewarn.smtp.from",
                "forewarn@example.com"));
        MAIL.purgeEmailFromAllMailboxes();
    }

    @BeforeAll
    static void startMailServer() {
        MAIL.start();
    }

    @BeforeEach
    void givenTheContract() {
        givenOrders();
        givenSubscriber("billing/invoices");
    }

    @Test
    void aNoticeThatCannotBeDeliveredIsShownToTheProducer() {
        given(new TeamUpdated(team.identity().team(), "billing", "the second floor", false));
        add(team, "WEBHOOK", outside.url("dead", Collections.nCopies(10, 503).toArray(Integer[]::new)));
        givenNotice("billing/invoices");
        List<String> pauses = List.of("PT10S", "PT1M", "PT5M", "PT30M", "PT2H", "PT6H", "PT15H", "PT24H", "PT24H");
        for (int made = 1; made <= pauses.size(); made++) {
            String pending = "WEBHOOK PENDING " + made;
            if (made < 5) {
                thenDeliveries(team, pending);
            } else {
                advance(Duration.ZERO);
                thenDeliveries(team, pending, "MAIL FAILED 1");
            }
            Duration pause = Duration.parse(pauses.get(made - 1));
            assertThat(deliveries(team).instant("/items/0/nextAttemptAt")).isEqualTo(now().plus(pause));
            advance(pause);
        }
        thenDeliveries(team, "WEBHOOK FAILED 10", "MAIL FAILED 1");

        assertThat(owner.get("/notices?kind=ALERT").each("/items", "title"))
                .singleElement()
                .asString()
                .contains(team + "/invoices has not been delivered");
        List<String> failed =
                owner.get("/deliveries?state=FAILED&proposal=" + PROPOSAL).each("/items", "id");
        assertThat(failed).hasSize(2);
        assertThat(owner.post("/deliveries/" + failed.get(0) + "/resend").at("/state"))
                .isEqualTo("DELIVERED");
    }

    @Test
    void anEndpointThatIsGoneIsDisabledAndTheContactGetsTheNotice() {
        String channel = add(team, "WEBHOOK", outside.url("gone", 410));
        givenNotice("billing/invoices");
        advance(Duration.ZERO);
        thenDeliveries(team, "WEBHOOK FAILED 1", "MAIL DELIVERED 1");
        advance(Duration.ZERO);

        assertThat(team.get("/channels/" + channel).at("/disabledBecause")).contains("410");
        assertThat(owner.get("/notices?kind=ALERT").each("/items", "title")).isEmpty();
    }

    @Test
    void aNoticeThatAPauseHoldsBackGoesToTheContactWithoutAnAttempt() {
        String channel = add(team, "SLACK", outside.url("pausing", StandIn.AWAY_FOR_A_DAY));
        team.post("/channels/" + channel + "/tests").expect(200);
        givenNotice("billing/invoices");
        advance(Duration.ofMinutes(39));
        thenDeliveries(team, "SLACK FAILED 1", "SLACK PENDING 0");

        advance(Duration.ofMinutes(1));

        advance(Duration.ZERO);
        thenDeliveries(team, "SLACK FAILED 1", "SLACK PENDING 0", "MAIL DELIVERED 1");
    }

    @Test
    void aCriticalAlertThatItsChannelDoesNotTakeGoesToTheContactInFiveMinutes() {
        String url = outside.url("pager", 503, 503, 503);
        add(team, "SLACK", url, "'kinds': ['ALERT']");
        givenNotice("billing/invoices");
        thenDeliveries(team, "MAIL DELIVERED 1");

        givenProposalPublished(", 'override': true, 'reason': 'an emergency'");
        assertThat(outside.calls("pager")).hasSize(1);
        assertThat(alertsByMail()).isEmpty();

        advance(Duration.ofMinutes(5));

        advance(Duration.ZERO);
        assertThat(alertsByMail()).containsExactly("billing@example.com DELIVERED");
    }

    @Test
    void channelsAreChosenByKindAndSeverity() {
        add(team, "PAGERDUTY", PAGER_KEY);
        add(team, "SLACK", outside.url("slack"), "'kinds': ['PROPOSAL']");
        owner.put("/channels/settings/checkout", "{'runbook': 'https://wiki.test/orders'}")
                .expect(200);
        givenNotice("billing/invoices");
        thenDeliveries(team, "SLACK DELIVERED 1");
        advance(Duration.ofDays(7));
        advance(Duration.ofDays(7));
        thenDeliveries(team, "SLACK DELIVERED 1", "PAGERDUTY DELIVERED 1");

        StandIn.Call page = pages().get(0);
        assertThat(page.at("/payload/severity")).isEqualTo("critical");
        assertThat(page.at("/payload/summary")).contains("it is not ready");
        assertThat(page.body()).contains(owner + "@example.com", "https://wiki.test/orders");
    }

    @Test
    void anAnswerResolvesThePageOfItsNotice() {
        add(team, "PAGERDUTY", PAGER_KEY, "'minSeverity': 'WARNING'");
        givenNotice("billing/invoices");
        thenDeliveries(team, "PAGERDUTY DELIVERED 1");
        String notice = deliveries(team).at("/items/0/notice");
        team.post("/notices/" + notice + "/answers", "{'answer': 'READY'}").expect(200);
        thenDeliveries(team, "PAGERDUTY DELIVERED 1", "PAGERDUTY DELIVERED 1");

        assertThat(pages())
                .map(page -> page.at("/event_action") + " " + page.at("/dedup_key"))
                .containsExactly("trigger " + notice, "resolve " + notice);
    }

    @Test
    void aStallPagesAndItsEndResolvesThePageAndIsToldWhereTheAlertWas() throws Exception {
        add(owner, "PAGERDUTY", PAGER_KEY);
        add(owner, "WEBHOOK", outside.url("incidents"), "'minSeverity': 'CRITICAL'");
        given(versionPublished(v1.version("1.1.0"), "'serviceLevels': [{'name': 'freshness', 'value': 'PT10M'}]"));
        observe("'records': 1");
        advance(Duration.ofMinutes(10));
        thenDeliveries(owner, "PAGERDUTY DELIVERED 1", "WEBHOOK DELIVERED 1");
        observe("'records': 1");
        thenDeliveries(
                owner, "PAGERDUTY DELIVERED 1", "WEBHOOK DELIVERED 1", "PAGERDUTY DELIVERED 1", "WEBHOOK DELIVERED 1");
        thenDeliveries(team, "MAIL DELIVERED 1", "MAIL DELIVERED 1");
        owner.delete("/observations?contract=orders").expect(204);

        String incident = owner.get("/incidents?contract=orders").at("/items/0/id");
        String key = pages().get(0).at("/dedup_key");
        assertThat(pages())
                .map(page -> page.at("/event_action") + " " + page.at("/dedup_key"))
                .containsExactly("trigger " + key, "resolve " + key);
        assertThat(pages().get(0).at("/client_url"))
                .isEqualTo("https://forewarn.test/ui/contracts/orders/health#" + incident);
        assertThat(outside.calls("incidents"))
                .map(call -> call.at("/type") + " " + call.at("/data/incident"))
                .containsExactly("notice.alert " + incident, "notice.info " + incident);
        assertThat(mailTo(team.team()).get(0).getSubject()).contains("is stale");
    }

    @Test
    void aPageThatFailedIsNotRaisedOnceItsIncidentIsOver() {
        add(owner, "PAGERDUTY", PAGER_KEY);
        outside.url(PAGERDUTY, 503);
        observe("'records': 1, 'rejected': 1");
        thenDeliveries(owner, "PAGERDUTY PENDING 1");
        owner.delete("/observations?contract=orders").expect(204);
        thenDeliveries(owner, "PAGERDUTY PENDING 1", "PAGERDUTY DELIVERED 1");
        advance(Duration.ofSeconds(10));

        thenDeliveries(owner, "PAGERDUTY SKIPPED 1", "PAGERDUTY DELIVERED 1");
    }

    @Test
    void whatUsersWriteStaysText() throws Exception {
        add(owner, "SLACK", outside.url("slack"));
        add(owner, "MAIL", "list@example.com");
        givenNotice("billing/invoices");
        team.post(
                        "/notices/" + deliveries(team).at("/items/0/notice") + "/answers",
                        "{'answer': 'OBJECTED', 'comment': '%s'}",
                        "<!channel> <b>größer</b> & =?utf-8?q?=0A?=\\r\\nBcc: x@example.com")
                .expect(200);
        thenDeliveries(owner, "SLACK DELIVERED 1", "MAIL DELIVERED 1");

        StandIn.Call slack = outside.calls("slack").get(0);
        assertThat(slack.body()).doesNotContain("<!channel>", "<b>");
        assertThat(slack.at("/blocks/0/text/type")).isEqualTo("plain_text");
        assertThat(slack.at("/blocks/0/text/text")).contains("&lt;!channel&gt; &lt;b&gt;größer&lt;/b&gt; &amp;");
        MimeMessage mail = mailTo("list").get(0);
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat(mail.getSubject()).endsWith("<!channel> <b>größer</b> & = ?utf-8?q?=0A?= Bcc: x@example.com");
        assertThat(mail.getContentType()).startsWith("text/plain");
    }

    @Test
    void n12_aDeliveredNoticeHasReachedItsConsumer() {
        givenNotice("billing/invoices");

        thenDeliveries(team, "MAIL DELIVERED 1");
        assertThat(thenPublished(NoticeReached.class).delivered()).isTrue();
    }

    /** @param more further fields of the channel */
    private static String add(ApiUser to, String type, String target, String... more) {
        String secret = type.equals("WEBHOOK") ? ", 'secret': '" + SECRET + "'" : "";
        String rest = Stream.of(more).map(field -> ", " + field).collect(Collectors.joining());
        return to.post("/channels", "{'type': '%s', 'target': '%s'" + secret + rest + "}", type, target)
                .expect(201)
                .at("/id");
    }

    private void observe(String fields) {
        owner.post("/observations", "{'contract': 'orders', " + fields + "}").expect(202);
    }

    private static Response deliveries(ApiUser to) {
        return to.get("/deliveries?team=" + to).expect(200);
    }

    /** Expects each delivery of the team as "TYPE STATE attempts". */
    private static void thenDeliveries(ApiUser to, String... expected) {
        assertThat(deliveries(to)
                        .json()
                        .get("items")
                        .valueStream()
                        .map(one -> one.get("type").asString() + " "
                                + one.get("state").asString() + " "
                                + one.get("attempts").size()))
                .containsExactlyInAnyOrder(expected);
    }

    private List<String> alertsByMail() {
        return deliveries(team).each("/items", "kind", "channel", "destination", "state").stream()
                .filter(one -> one.startsWith("ALERT null "))
                .map(one -> one.substring("ALERT null ".length()))
                .toList();
    }

    private static List<MimeMessage> mailTo(String mailbox) throws MessagingException {
        List<MimeMessage> found = new ArrayList<>();
        for (MimeMessage message : MAIL.getReceivedMessages()) {
            if (message.getHeader("To", ",").equals(mailbox + "@example.com")) {
                found.add(message);
            }
        }
        return found;
    }

    private List<StandIn.Call> pages() {
        return outside.calls(PAGERDUTY).stream()
                .filter(call -> call.at("/routing_key").equals(PAGER_KEY))
                .toList();
    }
}
