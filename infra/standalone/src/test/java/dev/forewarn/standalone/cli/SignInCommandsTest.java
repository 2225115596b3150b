package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignInCommandsTest {
    @TempDir
    private Path folder;

    @Test
    void anAdminMapsAGroupWhoseMemberIssuesAKeyThatExpires() {
        Terminal admin = new Terminal(TestSite.ADMIN, folder);
        String team = TestSite.team("billing").team();
        String group = "cn=" + team + ",ou=groups";
        Terminal user = new Terminal(
                new Key(
                        TestSite.ADMIN.site(),
                        team,
                        "user",
                        TestSite.ISSUER.sign(TestSite.ISSUER.claims("cli@example.com", group))),
                folder);

        assertThat(user.run("teams").exits(2).err()).contains("is in no group");
        assertThat(admin.ok("teams groups % --add % --add old", team, group)).contains(group, "old");
        admin.run("teams groups % --remove olde", team).exits(2);
        assertThat(admin.ok("teams groups % --remove old", team))
                .contains(group)
                .doesNotContain("old");

        user.ok("teams keys issue % --name ci --expires-in 90d --requests-per-minute 600", team);
        assertThat(user.ok("teams keys")).contains("600 requests a minute, expires", "(in 90 days)");
        assertThat(admin.ok("teams sign-out cli@example.com")).contains("Ended 0 sessions");
    }
}
