package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.mongodb.client.MongoDatabase;
import dev.forewarn.client.Channels;
import dev.forewarn.client.Forewarn;
import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.testing.StandIn;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** A site that can be restarted, with a real SMTP server, and stand-ins on loopback that its operator has allowed. */
final class MailingSite implements AutoCloseable {
    static final String SMTP_PASSWORD = "smtp-password-1";
    static final String PAGERDUTY = "v2/enqueue";

    final StandIn outside = new StandIn();
    final GreenMail mail = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
    final DemoClock clock = new DemoClock(Clock.fixed(Instant.parse("2031-01-06T09:00:00Z"), ZoneOffset.UTC));
    private final SiteFolder folder = SiteFolder.create();
    private StandaloneServer site;

    MailingSite() {
        mail.start();
        mail.setUser("forewarn@example.com", "forewarn", SMTP_PASSWORD);
        start(false);
    }

    void restartAndRebuildViews() {
        site.close();
        start(true);
    }

    /** The same key at the site's present address. */
    Key as(Key key) {
        return key.at(site.url());
    }

    Channels channels(Key key) {
        return Forewarn.at(site.url(), key.secret()).channels();
    }

    Key admin() {
        return Key.adminOf(site);
    }

    Key team(String id) {
        return admin().register(id, false);
    }

    void advance(Duration by) {
        admin().post("/demo/clock", "{'advance': '%s'}", by).expect(200);
    }

    MongoDatabase database() {
        return site.hosted().service(ServiceName.NOTIFICATION).getBean(MongoDatabase.class);
    }

    List<MimeMessage> mailTo(String mailbox) throws MessagingException {
        List<MimeMessage> found = new ArrayList<>();
        for (MimeMessage message : mail.getReceivedMessages()) {
            if (message.getHeader("To", ",").equals(mailbox + "@example.com")) {
                found.add(message);
            }
        }
        return found;
    }

    List<Channels.Delivery> deliveries(Key team) {
        return channels(team).deliveries(Channels.Query.ofTeam(team.team())).toList();
    }

    /** Sending has threads of its own. Each delivery of the team is expected as "TYPE STATE attempts". */
    void awaitDeliveries(Key team, String... expected) {
        await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(deliveries(team))
                        .map(one -> one.type() + " " + one.state() + " "
                                + one.attempts().size())
                        .as("%s", deliveries(team))
                        .containsExactlyInAnyOrder(expected));
    }

    private void start(boolean rebuild) {
        site = StandaloneServer.start(new StandaloneOptions(
                "127.0.0.1",
                0,
                folder.path(),
                clock,
                List.of(
                        "--forewarn.sweep-interval=P1D",
                        "--forewarn.rebuild-views=" + rebuild,
                        "--forewarn.public-url=https://forewarn.test/",
                        "--forewarn.channels.allowed-networks=127.0.0.1",
                        "--forewarn.channels.pagerduty-url=" + outside.url(PAGERDUTY),
                        "--forewarn.smtp.host=127.0.0.1",
                        "--forewarn.smtp.port=" + mail.getSmtp().getPort(),
                        "--forewarn.smtp.security=none",
                        "--forewarn.smtp.username=forewarn",
                        "--forewarn.smtp.password=" + SMTP_PASSWORD,
                        "--forewarn.smtp.from=forewarn@example.com")));
    }

    @Override
    public void close() {
        folder.deleteAfter(() -> {
            outside.close();
            site.close();
            mail.stop();
        });
    }
}
