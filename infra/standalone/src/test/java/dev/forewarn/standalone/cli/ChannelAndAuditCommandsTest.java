package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shared site has no SMTP server, so nothing is sent. */
class ChannelAndAuditCommandsTest {
    private Scene scene;
    private Terminal billing;

    @BeforeEach
    void setTheScene(@TempDir Path folder) {
        scene = Scene.in(folder);
        billing = scene.billing();
    }

    @Test
    void aChannelIsAddedTriedChangedAndRemoved() {
        String channel = billing.json(
                        "channels add mail --to-file % --kinds proposal,alert",
                        billing.write("to", "list@example.com\n"))
                .exits(0)
                .at("/channel/id");
        assertThat(billing.ok("channels"))
                .contains(channel, "list@example.com", "alert", "from info")
                .doesNotContain("deprecation");
        assertThat(billing.run("channels test %", channel).exits(1).out()).contains("is skipped", "forewarn.smtp.host");

        String delivery = billing.json("channels deliveries --state skipped --channel %", channel)
                .exits(0)
                .at("/items/0/id");
        assertThat(billing.run("channels resend %", delivery).exits(1).out()).contains("list@example.com");
        assertThat(billing.ok("channels update % --no-enabled", channel)).contains("is off");
        billing.ok("channels remove %", channel);
        assertThat(billing.ok("channels")).startsWith("With no channel");
    }

    @Test
    void aSettingThatIsLeftOutStays() {
        billing.ok("channels settings --runbook https://wiki.example.com/billing --watch-proposals");

        assertThat(billing.ok("channels settings")).contains("every proposal");
        assertThat(billing.ok("channels settings --no-watch-proposals"))
                .contains("that concern it", "wiki.example.com/billing");
    }

    @Test
    void theTrailIsFilteredAndExported() {
        String proposal = scene.propose(scene.renamed());
        scene.owner().run("publish %", proposal).exits(1);

        assertThat(billing.ok("audit --rejections --contract %", scene.id()))
                .contains("PublicationRefused")
                .doesNotContain("ProposalOpened");
        assertThat(billing.ok("audit proposal %", proposal))
                .contains("which is open", "ProposalOpened", "DELIVERY", billing.team() + "@example.com");
        assertThat(billing.ok("audit export --contract % --type ProposalOpened", scene.id())
                        .lines())
                .hasSize(2)
                .last()
                .asString()
                .contains(proposal);
        assertThat(billing.json("audit export --contract % --type ProposalOpened", scene.id())
                        .exits(0)
                        .at("/proposal"))
                .isEqualTo(proposal);
    }

    @Test
    void theLogsAreVerifiedAgainstACheckpoint() {
        Terminal.Ran checkpoint = billing.run("audit checkpoint").exits(0);
        String forged = checkpoint.out().replace(checkpoint.at("/logs/0/hash"), "0".repeat(64));

        assertThat(billing.ok("audit verify --checkpoint %", billing.write("kept.json", checkpoint.out())))
                .startsWith("The audit trail is intact.");
        assertThat(billing.run("audit verify --checkpoint %", billing.write("other.json", forged))
                        .exits(1)
                        .out())
                .containsPattern(checkpoint.at("/logs/0/service") + " +BROKEN");
        billing.run("audit verify --checkpoint %", billing.write("blank.json", ""))
                .exits(2);
        billing.run("audit verify --checkpoint %", billing.write("empty.json", "{}"))
                .exits(2);
    }
}
