package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.mongodb.client.MongoDatabase;
import dev.forewarn.client.Channels;
import dev.forewarn.client.Channels.Type;
import dev.forewarn.events.EventJson;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.StandIn;
import jakarta.mail.internet.MimeMessage;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deliveries on real threads, across a restart. Retries and routing are tested in the notification service. */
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
    static void start() {
        site = new MailingSite();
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

    private static String signature(String secret, StandIn.Call call) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret.substring("whsec_".length())), "HmacSHA256"));
        String content = call.header("webhook-id") + "." + call.header("webhook-timestamp") + "." + call.body();
        return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(content.getBytes(StandardCharsets.UTF_8)));
    }
}
