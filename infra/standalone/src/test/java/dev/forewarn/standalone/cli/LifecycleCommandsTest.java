package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that neither the story nor a pull request needs. */
class LifecycleCommandsTest {
    private Scene scene;
    private Terminal owner;
    private Terminal admin;

    @BeforeEach
    void setTheScene(@TempDir Path folder) {
        scene = Scene.in(folder);
        owner = scene.owner();
        admin = new Terminal(TestSite.ADMIN, folder);
    }

    @Test
    void anObjectionIsPassedAfterItsExtendedDeadlineWithAReason() {
        String proposal = scene.propose(scene.renamed());
        scene.billing().ok("ack % --object %", scene.notice(), "We need a month");
        assertThat(owner.ok("extend % --by 7d", proposal)).contains("objected: \"We need a month\"", "(in 21 days)");
        assertThat(owner.run("publish % --reason now", proposal).exits(1).out()).contains("is ready");
        owner.run("publish % --override --reason now", proposal).exits(2);

        TestSite.advanceDays(21);
        assertThat(owner.run("publish %", proposal).exits(1).out()).contains("--reason TEXT");
        assertThat(owner.ok("publish % --reason %", proposal, "The law says so"))
                .contains("2.0.0 is published.");
        assertThat(owner.ok("audit --proposal %", proposal)).contains("The law says so");
    }

    @Test
    void aProposalCanPublishItselfOrBeOverridden() {
        String proposal = scene.propose(scene.renamed());
        assertThat(owner.ok("publish % --when-ready", proposal)).contains("It will publish itself");
        assertThat(admin.ok("publish % --override --reason %", proposal, "An outage"))
                .contains("is published.");
        assertThat(owner.ok("audit --contract %", scene.id())).contains("OVERRIDE: ");
    }

    @Test
    void aDeprecationIsPostponedCancelledRetiredAndReinstated() {
        owner.run("deprecate %", scene.id()).exits(2);
        assertThat(owner.ok("deprecate % --major 1", scene.id())).contains("(in 90 days)", "/invoices  remains");
        assertThat(owner.ok("deprecate postpone % --by 10d", scene.id())).contains("(in 100 days)");
        assertThat(owner.ok("deprecate cancel %", scene.id())).contains("v1 is no longer deprecated");
        owner.run("retire %", scene.id()).exits(1);

        String deprecation = owner.json("deprecate % --major 1", scene.id()).at("/id");
        assertThat(owner.json("retire %", deprecation).exits(1).at("/blockers/0/reason"))
                .isEqualTo("SUNSET_AHEAD");
        assertThat(scene.billing().ok("unsubscribe % --consumer invoices", scene.id()))
                .contains("no longer subscribes");
        TestSite.advanceDays(14);
        assertThat(owner.ok("status %", deprecation)).contains("/invoices  has moved", "Retire it now");
        assertThat(owner.ok("retire %", deprecation)).contains("v1 is retired.");
        assertThat(owner.json("deprecate reinstate % --reason %", scene.id(), "Payroll broke")
                        .exits(0)
                        .at("/state"))
                .isNotEqualTo("RETIRED");
    }

    @Test
    void readersAreClaimedDismissedAndIgnored() {
        Terminal reporter =
                new Terminal(TestSite.ADMIN.issue(owner.team(), "{'name': 'log', 'reporter': true}"), owner.folder());
        List<String> names =
                Stream.of("svc", "adhoc", "backup").map(TestSite::unique).toList();
        names.forEach(name -> reporter.ok("reads report % --major 1 --consumer %", scene.id(), name));
        assertThat(owner.ok("readers %", scene.id()))
                .contains(names.stream().map(name -> "(unclaimed)/" + name).toList());

        String claim =
                scene.billing().json("readers claim %", names.get(0)).exits(0).at("/id");
        owner.ok("readers dismiss % % --reason once", scene.id(), names.get(1));
        admin.ok("readers ignore %", names.get(2));
        assertThat(owner.ok("readers %", scene.id()))
                .contains(scene.billing().team() + "/" + names.get(0), "This rests on")
                .doesNotContain("unclaimed");

        String source = TestSite.unique("warehouse");
        reporter.key()
                .post(
                        "/reads",
                        "{'source': '%s', 'reads': [{'contract': '%s', 'major': 1, 'consumer': '%s'}]}",
                        source,
                        scene.id(),
                        names.get(0))
                .expect(202);
        assertThat(owner.ok("readers sources")).containsPattern(source + " +last reported");
        admin.ok("readers sources --remove % --reason gone", source);
        assertThat(owner.ok("readers sources")).doesNotContain(source);

        assertThat(owner.ok("readers claims")).contains(claim, "(ignored)");
        scene.billing().ok("readers unclaim %", claim);
        assertThat(owner.ok("readers claims")).doesNotContain(claim);
        assertThat(owner.run("reads report % --major 9 --consumer job", scene.id())
                        .exits(2)
                        .err())
                .contains("9");
    }

    @Test
    void teamsKeysAndTransfers() {
        String team = TestSite.unique("payments");
        admin.ok("teams add % --contact a@example.com --name Payments --external", team);
        admin.ok("teams update % --contact b@example.com", team);
        assertThat(owner.ok("teams")).containsPattern(team + " +Payments +b@example.com +external");
        assertThat(admin.ok("teams update % --no-external", team)).contains("an internal team");

        String secret =
                admin.ok("teams keys issue % --name ci --read-only", team).strip();
        Terminal holder = new Terminal(new Key(TestSite.ADMIN.site(), team, "ci", secret), owner.folder());
        assertThat(admin.ok("teams keys %", team)).contains("read-only").doesNotContain(secret);
        admin.run("teams transfer % %", owner.team(), team).exits(2);
        admin.ok("teams transfer % % --contract %", owner.team(), team, scene.id());
        assertThat(holder.ok("status")).contains(scene.id());

        admin.ok("teams keys revoke % %", team, admin.json("teams keys %", team).at("/items/0/id"));
        holder.run("status").exits(2);
    }

    @Test
    void aContractIsShownAsItStood() {
        Instant before = TestSite.now();
        TestSite.advanceDays(1);
        String proposal = scene.propose(scene.renamed());

        assertThat(owner.ok("audit --contract % --as-of %", scene.id(), before))
                .contains("1.0.0", "/invoices")
                .doesNotContain(proposal);
        assertThat(owner.ok(
                        "audit --contract % --as-of %",
                        scene.id(), LocalDate.ofInstant(TestSite.now(), ZoneOffset.UTC)))
                .contains("2.0.0 was proposed as " + proposal);
    }
}
