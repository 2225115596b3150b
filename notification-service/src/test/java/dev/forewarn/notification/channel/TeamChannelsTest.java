package dev.forewarn.notification.channel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.ChannelEvent.ChannelAdded;
import dev.forewarn.events.ChannelEvent.ChannelChanged;
import dev.forewarn.events.ChannelEvent.ChannelRemoved;
import dev.forewarn.events.ChannelEvent.ChannelSettingsChanged;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.notification.NotificationFixture;
import org.junit.jupiter.api.Test;

/** A team's channels and its settings. */
class TeamChannelsTest extends NotificationFixture {
    private static final String SLACK = "{'type': 'SLACK', 'target': '%s'}";

    private final ApiUser billing = team("billing");

    @Test
    void aTeamAddsChangesAndRemovesAChannelAndNoEventHasItsCredential() {
        String channel = "/channels/"
                + billing.post("/channels", SLACK, outside.url("first-token"))
                        .expect(201)
                        .at("/id");

        billing.put(channel, "{'target': '%s', 'enabled': false}", outside.url("second-token"))
                .expect(200);
        billing.delete(channel).expect(204);

        assertThat(thenPublished(ChannelAdded.class).channel().disabledBecause())
                .isNull();
        ChannelChanged changed = thenPublished(ChannelChanged.class);
        assertThat(changed.credentialReplaced()).isTrue();
        assertThat(changed.channel().disabledBecause()).isNotNull();
        assertThat(thenPublished(ChannelRemoved.class).channel().id())
                .isEqualTo(changed.channel().id());
        assertThat(history().toString()).doesNotContain("-token");
        assertThat(billing.get("/channels").each("/items", "id")).isEmpty();
    }

    @Test
    void onlyItsOwnTeamRemovesAChannel() {
        String channel = "/channels/"
                + billing.post("/channels", SLACK, outside.url("token")).at("/id");

        team("rival").delete(channel).expect(403);

        assertThat(published(ChannelRemoved.class)).isEmpty();
    }

    @Test
    void anExternalTeamCannotWatchEveryProposal() {
        String watching = "{'watchProposals': true}";

        externalTeam("partner").put("/channels/settings/partner", watching).thenRefused(403, "forbidden");
        billing.put("/channels/settings/billing", watching).expect(200);

        assertThat(thenPublished(ChannelSettingsChanged.class).team()).hasToString("billing");
    }
}
