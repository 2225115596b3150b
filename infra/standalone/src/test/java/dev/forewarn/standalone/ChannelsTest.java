package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.StandIn;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Setting channels up, on a site with no SMTP server and no allowed network. Nothing is sent. */
class ChannelsTest {
    private static final String MAIL = "{'type': 'MAIL', 'target': 'list@example.com'}";

    @Test
    void withoutAnSmtpServerTheDeliverySaysSoAndIsNotRetried() {
        Orders orders = new Orders();
        Key billing = orders.subscriber("invoices");
        orders.open(orders.renamed(), "");
        TestSite.advance(Duration.ofHours(1));

        Reply deliveries = billing.get("/deliveries");
        assertThat(deliveries.each("/items", "state", "destination", "nextAttemptAt", "attempts"))
                .containsExactly("SKIPPED " + billing + "@example.com null []");
        assertThat(deliveries.at("/items/0/problem")).contains("forewarn.smtp.host");
        assertThat(orders.titles(orders.owner, "ALERT")).isEmpty();
        assertThat(TestSite.externalTeam("partner")
                        .get("/deliveries?team=" + billing)
                        .each("/items", "id"))
                .isEmpty();
    }

    @Test
    void aLoopbackTargetIsRefused() {
        try (StandIn own = new StandIn()) {
            TestSite.team("billing")
                    .post("/channels", "{'type': 'SLACK', 'target': '%s'}", own.url("hook"))
                    .refused(422, "private-address");
            assertThat(own.callCount()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "bad-url       | 'type': 'SLACK', 'target': 'ftp://hooks.test/a'",
                "bad-url       | 'type': 'SLACK', 'target': 'https://user:word@hooks.test/a'",
                "bad-secret    | 'type': 'WEBHOOK', 'target': 'https://hooks.test/a'",
                "bad-secret    | 'type': 'WEBHOOK', 'target': 'https://hooks.test/a', 'secret': 'whsec_c2hvcnQ='",
                "bad-target    | 'type': 'PAGERDUTY', 'target': 'short'",
                "bad-target    | 'type': 'MAIL', 'target': 'a@example.com, b@example.com'",
                "bad-target    | 'type': 'MAIL', 'target': 'a@example.com\\r\\nBcc: b@example.com'",
                "invalid-input | 'type': 'MAIL', 'target': 'a@example.com', 'kinds': []",
                "invalid-input | 'type': 'MAIL', 'target': 'a@example.com', 'kinds': [null]"
            })
    void aChannelThatCannotWorkIsRefused(String code, String fields) {
        TestSite.ADMIN
                .post("/channels", "{'team': '%s', " + fields + "}", TestSite.team("billing"))
                .refused(422, code);
    }

    @Test
    void aChannelIsItsOwnTeamsAndItsLifeIsAudited() {
        Key billing = TestSite.team("billing");
        Key other = TestSite.team("other");
        String channel =
                "/channels/" + billing.post("/channels", MAIL).expect(201).at("/id");

        other.get(channel).refused(403, "forbidden");
        other.delete(channel).refused(403, "forbidden");
        other.get("/channels?team=" + billing).refused(403, "forbidden");
        TestSite.ADMIN
                .issue(billing.team(), "{'name': 'r', 'readOnly': true}")
                .delete(channel)
                .refused(403, "forbidden");
        assertThat(billing.put(channel, "{'enabled': false}").at("/enabled")).isEqualTo("false");
        billing.delete(channel).expect(204);

        assertThat(billing.get("/channels").each("/items", "id")).isEmpty();
        assertThat(billing.get("/audit?actor=" + billing.id()).each("/items", "type"))
                .containsExactly("ChannelAdded", "ChannelChanged", "ChannelRemoved");
    }

    @Test
    void aWatcherHearsOfEveryProposalAndHasNoSay() {
        Key governance = TestSite.team("governance");
        String settings = "/channels/settings/" + governance;
        governance.put(settings, "{'watchProposals': true}").expect(200);
        Orders orders = new Orders();
        orders.subscriber("invoices");
        String proposal = orders.open(orders.renamed(), "");
        Reply inbox = orders.inbox(governance, "INFO");
        governance.put(settings, "{'watchProposals': false}").expect(200);

        assertThat(inbox.each("/items", "title")).singleElement().asString().contains("proposed " + orders.id);
        governance
                .post("/notices/" + inbox.at("/items/0/id") + "/answers", "{'answer': 'READY'}")
                .refused(409, "takes-no-answer");
        assertThat(orders.owner.get(proposal).each("/consumers", "consumer")).containsExactly("invoices");
        Key partner = TestSite.externalTeam("partner");
        partner.put("/channels/settings/" + partner, "{'watchProposals': true}").refused(403, "forbidden");
    }
}
