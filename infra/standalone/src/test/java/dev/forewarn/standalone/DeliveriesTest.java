package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.mongodb.client.MongoDatabase;
import dev.forewarn.client.Channels;
import dev.forewarn.client.Channels.Type;
import dev.forewarn.events.EventJson;
import jakarta.mail.internet.MimeMessage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notices on their way to mail, Slack, PagerDuty and webhooks. */
class DeliveriesTest {
    private static final String SECRET = Channels.newSecret();
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static MailingSite site;

    private final String n = "-" + NAMES.incrementAndGet();
    private final Key owner = site.team("checkout" + n);
    private final Key team = site.team("billing" + n);
    private final Doc v1 = Doc.of("orders" + n, owner.team());
    private final String pagerKey = "%032d".formatted(7_000_000 + NAMES.get());

    @BeforeAll
    static void start(@TempDir Path data) {
        site = new MailingSite(data);
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @BeforeEach
    void subscribe() {
        owner.upload("POST", "/contracts", v1).expect(201);
        team.put("/contracts/%s/subscriptions/%s/invoices".formatted(v1.id(), team), "{'majors': [1]}")
                .expect(200);
    }

    /** So that a later test's clock finds nothing of this one to remind or retry. */
    @AfterEach
    void withdraw() {
        site.channels(team).list(null).forEach(channel -> site.channels(team).remove(channel.id()));
        Key key = site.as(owner);
        key.get("/proposals?state=OPEN&contract=" + v1.id())
                .each("/items", "id")
                .forEach(id -> key.post("/proposals/" + id + "/withdraw", "{}").expect(200));
    }

    @Test
    void aTeamWithNoChannelIsMailedAtItsContact() throws Exception {
        site.channels(owner).setSettings(owner.team(), new Channels.Settings(false, "https://wiki.test/orders"));
        String proposal = propose();
        site.awaitDeliveries(team, "MAIL DELIVERED 1");

        Channels.Delivery sent = site.deliveries(team).get(0);
        assertThat(site.mailTo(team.team()).get(0).getContent().toString())
                .contains(
                        "BREAKING",
                        "customer_id",
                        "Notice ends: ",
                        owner + "@example.com",
                        "Runbook: https://wiki.test/orders",
                        "https://forewarn.test/ui/notices/" + sent.notice(),
                        "https://forewarn.test/ui/proposals/" + proposal);

        assertThat(site.channels(team).resend(sent.id()).attempts()).hasSize(2);
        assertThat(site.mailTo(team.team()))
                .map(MimeMessage::getMessageID)
                .containsExactly("<" + sent.id() + "@example.com>", "<" + sent.id() + "@example.com>");
        owner.post("/deliveries/" + sent.id() + "/resend").refused(403, "forbidden");
    }

    @Test
    void everyNoticeArrivesPastFailuresAndARestartAndARebuildSendsNothing() throws Exception {
        add(team, Type.WEBHOOK, site.outside.url("silent", StandIn.SILENCE));
        add(team, Type.WEBHOOK, site.outside.url("broken", 500));
        add(team, Type.SLACK, site.outside.url("busy", 429));
        add(team, Type.MAIL, "list" + n + "@example.com");
        propose();
        // The silent one is still being waited for.
        site.awaitDeliveries(team, "WEBHOOK PENDING 0", "WEBHOOK PENDING 1", "SLACK PENDING 1", "MAIL DELIVERED 1");
        site.outside.hangUp();
        String[] waiting = {"WEBHOOK PENDING 1", "WEBHOOK PENDING 1", "SLACK PENDING 1", "MAIL DELIVERED 1"};
        site.awaitDeliveries(team, waiting);
        int calls = site.outside.callCount();

        site.restartAndRebuildViews();
        site.advance(Duration.ZERO);
        site.awaitDeliveries(team, waiting);
        site.advance(StandIn.RETRY_AFTER.minusMillis(1));
        site.awaitDeliveries(team, "WEBHOOK DELIVERED 2", "WEBHOOK DELIVERED 2", "SLACK PENDING 1", "MAIL DELIVERED 1");
        site.advance(Duration.ofMillis(1));
        site.awaitDeliveries(
                team, "WEBHOOK DELIVERED 2", "WEBHOOK DELIVERED 2", "SLACK DELIVERED 2", "MAIL DELIVERED 1");

        assertThat(site.outside.callCount()).isEqualTo(calls + 3);
        assertThat(site.mailTo("list" + n)).hasSize(1);
        assertThat(site.channels(team).list(null)).hasSize(4);
        for (String path : List.of("silent", "broken", "busy")) {
            List<StandIn.Call> both = site.outside.calls(path);
            assertThat(both.get(1).at("/data/notice") + both.get(1).at("/blocks/0/block_id"))
                    .isNotEmpty();
            assertThat(EventJson.MAPPER.readTree(both.get(1).body()))
                    .isEqualTo(EventJson.MAPPER.readTree(both.get(0).body()));
            assertThat(both.get(1).header("webhook-id")).isEqualTo(both.get(0).header("webhook-id"));
        }
        StandIn.Call signed = site.outside.calls("broken").get(1);
        assertThat(site.deliveries(team)).map(Channels.Delivery::id).contains(signed.header("webhook-id"));
        assertThat(signed.header("webhook-signature")).isEqualTo(signature(SECRET, signed));
    }

    @Test
    void aNoticeThatCannotBeDeliveredIsShownToTheProducer() {
        team.put("/teams/" + team, "{'contact': 'the second floor'}").expect(200);
        add(
                team,
                Type.WEBHOOK,
                site.outside.url("dead" + n, Collections.nCopies(10, 503).toArray(Integer[]::new)));
        String proposal = propose();
        List<String> pauses = List.of("PT10S", "PT1M", "PT5M", "PT30M", "PT2H", "PT6H", "PT15H", "PT24H", "PT24H");
        for (int made = 1; made <= pauses.size(); made++) {
            String pending = "WEBHOOK PENDING " + made;
            if (made < 5) {
                site.awaitDeliveries(team, pending);
            } else {
                awaitWhileSweeping(pending, "MAIL FAILED 1");
            }
            Duration pause = Duration.parse(pauses.get(made - 1));
            assertThat(site.deliveries(team).get(0).nextAttemptAt())
                    .isEqualTo(site.clock.instant().plus(pause));
            site.advance(pause);
        }
        site.awaitDeliveries(team, "WEBHOOK FAILED 10", "MAIL FAILED 1");

        assertThat(owner.get("/notices?kind=ALERT").each("/items", "title"))
                .singleElement()
                .asString()
                .contains(team + "/invoices has not been delivered");
        List<String> failed =
                owner.get("/deliveries?state=FAILED&proposal=" + proposal).each("/items", "id");
        assertThat(failed).hasSize(2);
        assertThat(site.channels(owner).resend(failed.get(0)).state()).isEqualTo("DELIVERED");
    }

    @Test
    void anEndpointThatIsGoneIsDisabledAndTheContactGetsTheNotice() {
        String channel = add(team, Type.WEBHOOK, site.outside.url("gone" + n, 410));
        propose();
        awaitWhileSweeping("WEBHOOK FAILED 1", "MAIL DELIVERED 1");
        site.advance(Duration.ZERO);

        assertThat(site.channels(team).get(channel).disabledBecause()).contains("410");
        assertThat(owner.get("/notices?kind=ALERT").each("/items", "title")).isEmpty();
    }

    @Test
    void aNoticeThatAPauseHoldsBackGoesToTheContactWithoutAnAttempt() {
        String channel = add(team, Type.SLACK, site.outside.url("pausing" + n, StandIn.AWAY_FOR_A_DAY));
        site.channels(team).test(channel);
        propose();
        site.advance(Duration.ofMinutes(39));
        site.awaitDeliveries(team, "SLACK FAILED 1", "SLACK PENDING 0");

        site.advance(Duration.ofMinutes(1));

        awaitWhileSweeping("SLACK FAILED 1", "SLACK PENDING 0", "MAIL DELIVERED 1");
    }

    @Test
    void aCriticalAlertThatItsChannelDoesNotTakeGoesToTheContactInFiveMinutes() {
        String url = site.outside.url("pager" + n, 503, 503, 503);
        site.channels(team).add(new Channels.NewChannel(null, Type.SLACK, null, url, null, List.of("ALERT"), null));
        String proposal = propose();
        site.awaitDeliveries(team, "MAIL DELIVERED 1");

        site.admin()
                .post("/proposals/" + proposal + "/publish", "{'override': true, 'reason': 'an emergency'}")
                .expect(200);
        await().until(() -> site.outside.calls("pager" + n).size() == 1);
        assertThat(alertsByMail()).isEmpty();

        site.advance(Duration.ofMinutes(5));

        await().pollDelay(Duration.ZERO).untilAsserted(() -> {
            site.advance(Duration.ZERO);
            assertThat(alertsByMail()).containsExactly(team + "@example.com DELIVERED");
        });
    }

    private List<String> alertsByMail() {
        return site.deliveries(team).stream()
                .filter(one -> one.kind().equals("ALERT") && one.channel() == null)
                .map(one -> one.destination() + " " + one.state())
                .toList();
    }

    @Test
    void channelsAreChosenByKindAndSeverity() {
        add(team, Type.PAGERDUTY, pagerKey);
        site.channels(team)
                .add(new Channels.NewChannel(
                        null, Type.SLACK, null, site.outside.url("slack" + n), null, List.of("PROPOSAL"), null));
        site.channels(owner).setSettings(owner.team(), new Channels.Settings(false, "https://wiki.test/orders"));
        propose();
        site.awaitDeliveries(team, "SLACK DELIVERED 1");
        site.advance(Duration.ofDays(7));
        site.advance(Duration.ofDays(7));
        site.awaitDeliveries(team, "SLACK DELIVERED 1", "PAGERDUTY DELIVERED 1");

        StandIn.Call page = pages().get(0);
        assertThat(page.at("/payload/severity")).isEqualTo("critical");
        assertThat(page.at("/payload/summary")).contains("it is not ready");
        assertThat(page.body()).contains(owner + "@example.com", "https://wiki.test/orders");
    }

    @Test
    void anAnswerResolvesThePageOfItsNotice() {
        site.channels(team)
                .add(new Channels.NewChannel(
                        null, Type.PAGERDUTY, null, pagerKey, null, null, Channels.Severity.WARNING));
        propose();
        site.awaitDeliveries(team, "PAGERDUTY DELIVERED 1");
        String notice = site.deliveries(team).get(0).notice();
        team.post("/notices/" + notice + "/answers", "{'answer': 'READY'}").expect(200);
        site.awaitDeliveries(team, "PAGERDUTY DELIVERED 1", "PAGERDUTY DELIVERED 1");

        assertThat(pages())
                .map(page -> page.at("/event_action") + " " + page.at("/dedup_key"))
                .containsExactly("trigger " + notice, "resolve " + notice);
    }

    @Test
    void aStallPagesAndItsEndResolvesThePageAndIsToldWhereTheAlertWas() throws Exception {
        add(owner, Type.PAGERDUTY, pagerKey);
        site.channels(owner)
                .add(new Channels.NewChannel(
                        null,
                        Type.WEBHOOK,
                        null,
                        site.outside.url("incidents" + n),
                        SECRET,
                        null,
                        Channels.Severity.CRITICAL));
        owner.upload(
                        "POST",
                        "/contracts/" + v1.id() + "/proposals",
                        v1.version("1.1.0") + "slaProperties: [{property: latency, value: 10, unit: min}]")
                .expect(201);
        owner.get("/health/" + v1.id()).expect(200);
        observe("'records': 1");
        site.advance(Duration.ofMinutes(10));
        site.awaitDeliveries(owner, "PAGERDUTY DELIVERED 1", "WEBHOOK DELIVERED 1");
        observe("'records': 1");
        site.awaitDeliveries(
                owner, "PAGERDUTY DELIVERED 1", "WEBHOOK DELIVERED 1", "PAGERDUTY DELIVERED 1", "WEBHOOK DELIVERED 1");
        site.awaitDeliveries(team, "MAIL DELIVERED 1", "MAIL DELIVERED 1");
        owner.delete("/observations?contract=" + v1.id()).expect(204);

        String incident = owner.get("/incidents?contract=" + v1.id()).at("/items/0/id");
        String key = pages().get(0).at("/dedup_key");
        assertThat(pages())
                .map(page -> page.at("/event_action") + " " + page.at("/dedup_key"))
                .containsExactly("trigger " + key, "resolve " + key);
        assertThat(pages().get(0).at("/client_url"))
                .isEqualTo("https://forewarn.test/ui/contracts/" + v1.id() + "/health#" + incident);
        assertThat(site.outside.calls("incidents" + n))
                .map(call -> call.at("/type") + " " + call.at("/data/incident"))
                .containsExactly("notice.alert " + incident, "notice.info " + incident);
        assertThat(site.mailTo(team.team()).get(0).getSubject()).contains("is stale");
    }

    @Test
    void aPageThatFailedIsNotRaisedOnceItsIncidentIsOver() {
        add(owner, Type.PAGERDUTY, pagerKey);
        site.outside.url(MailingSite.PAGERDUTY, 503);
        observe("'records': 1, 'rejected': 1");
        site.awaitDeliveries(owner, "PAGERDUTY PENDING 1");
        owner.delete("/observations?contract=" + v1.id()).expect(204);
        site.awaitDeliveries(owner, "PAGERDUTY PENDING 1", "PAGERDUTY DELIVERED 1");
        site.advance(Duration.ofSeconds(10));

        site.awaitDeliveries(owner, "PAGERDUTY SKIPPED 1", "PAGERDUTY DELIVERED 1");
    }

    @Test
    void whatUsersWriteStaysText() throws Exception {
        add(owner, Type.SLACK, site.outside.url("slack" + n));
        add(owner, Type.MAIL, "list" + n + "@example.com");
        propose();
        team.post(
                        "/notices/" + site.deliveries(team).get(0).notice() + "/answers",
                        "{'answer': 'OBJECTED', 'comment': '%s'}",
                        "<!channel> <b>größer</b> & =?utf-8?q?=0A?=\\r\\nBcc: x@example.com")
                .expect(200);
        site.awaitDeliveries(owner, "SLACK DELIVERED 1", "MAIL DELIVERED 1");

        StandIn.Call slack = site.outside.calls("slack" + n).get(0);
        assertThat(slack.body()).doesNotContain("<!channel>", "<b>");
        assertThat(slack.at("/blocks/0/text/type")).isEqualTo("plain_text");
        assertThat(slack.at("/blocks/0/text/text")).contains("&lt;!channel&gt; &lt;b&gt;größer&lt;/b&gt; &amp;");
        MimeMessage mail = site.mailTo("list" + n).get(0);
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat(mail.getSubject()).endsWith("<!channel> <b>größer</b> & = ?utf-8?q?=0A?= Bcc: x@example.com");
        assertThat(mail.getContentType()).startsWith("text/plain");
    }

    @Test
    void aReplacedSecretGoesOnSigningForADay() throws GeneralSecurityException {
        String channel = add(team, Type.WEBHOOK, site.outside.url("hook" + n));
        String newer = Channels.newSecret();
        site.channels(team).change(channel, new Channels.Change(null, null, newer, null, null, null));
        site.channels(team).test(channel);
        site.advance(Duration.ofDays(1));
        for (int repeat = 0; repeat < 2; repeat++) {
            team.send("POST", "/channels/" + channel + "/tests", new byte[0], "Idempotency-Key", "once")
                    .expect(200);
        }

        List<StandIn.Call> calls = site.outside.calls("hook" + n);
        assertThat(calls)
                .map(call -> call.header("webhook-signature"))
                .containsExactly(
                        signature(newer, calls.get(0)) + " " + signature(SECRET, calls.get(0)),
                        signature(newer, calls.get(1)));
    }

    @Test
    void noCredentialShowsInAnAnswerALogLineAnEventOrTheDatabase() {
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        var root = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        lines.start();
        root.addAppender(lines);
        StringBuilder seen = new StringBuilder();
        for (String channel : List.of(
                add(team, Type.WEBHOOK, site.outside.url("hook-token", 500)),
                add(team, Type.SLACK, site.outside.url("slack-token", 404)),
                add(team, Type.PAGERDUTY, pagerKey),
                add(team, Type.MAIL, "list" + n + "@example.com"))) {
            seen.append(team.post("/channels/" + channel + "/tests").expect(200).body());
        }
        seen.append(team.post("/channels", "{'type': 'SLACK', 'target': 'slack-token'}")
                .refused(422, "bad-url")
                .body());
        Stream.of("/channels", "/deliveries", "/audit?team=" + team)
                .forEach(path -> seen.append(team.get(path).expect(200).body()));
        root.detachAppender(lines);
        lines.list.forEach(line -> seen.append(line.getFormattedMessage()));
        MongoDatabase database = site.database();
        for (String name : database.listCollectionNames()) {
            database.getCollection(name).find().forEach(document -> seen.append(document.toJson()));
        }

        assertThat(seen)
                .contains("ChannelAdded", "It answered 404.")
                .doesNotContain("hook-token", "slack-token", SECRET.substring(6), pagerKey, MailingSite.SMTP_PASSWORD);
    }

    private void observe(String fields) {
        owner.post("/observations", "{'contract': '%s', " + fields + "}", v1.id())
                .expect(202);
    }

    private String propose() {
        return owner.upload(
                        "POST",
                        "/contracts/" + v1.id() + "/proposals",
                        v1.version("2.0.0").without("customer_id"))
                .expect(201)
                .at("/id");
    }

    private static String add(Key to, Type type, String target) {
        String secret = type == Type.WEBHOOK ? SECRET : null;
        return site.channels(to)
                .add(new Channels.NewChannel(null, type, null, target, secret, null, null))
                .id();
    }

    /** The fallback to the contact is a sweep's work, after an attempt has failed. */
    private void awaitWhileSweeping(String... expected) {
        await().pollDelay(Duration.ZERO).atMost(Duration.ofSeconds(30)).until(() -> {
            site.advance(Duration.ZERO);
            return site.deliveries(team).size() == expected.length;
        });
        site.awaitDeliveries(team, expected);
    }

    private List<StandIn.Call> pages() {
        return site.outside.calls(MailingSite.PAGERDUTY).stream()
                .filter(call -> call.at("/routing_key").equals(pagerKey))
                .toList();
    }

    private static String signature(String secret, StandIn.Call call) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret.substring("whsec_".length())), "HmacSHA256"));
        String content = call.header("webhook-id") + "." + call.header("webhook-timestamp") + "." + call.body();
        return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(content.getBytes(StandardCharsets.UTF_8)));
    }
}
