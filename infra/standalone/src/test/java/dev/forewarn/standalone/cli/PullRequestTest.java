package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.Orders;
import dev.forewarn.standalone.TestSite;
import dev.forewarn.standalone.subject.Topic;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gate in a producer's CI, from the first push to the merge. */
class PullRequestTest {
    private final String ref = "https://git.example.com/pull/" + TestSite.unique("pr");
    private Scene scene;
    private Terminal ci;

    @BeforeEach
    void setTheScene(@TempDir Path folder) {
        scene = Scene.in(folder);
        ci = scene.owner();
    }

    @Test
    void aBreakingChangePassesOnlyOnceItsGateIsOpenAndIsPublishedOnlyOnTheMerge() {
        scene.save(scene.renamed());
        assertThat(check().exits(1).at("/results/0/advice")).endsWith("orders.yaml --hold --ref " + ref);
        assertThat(merge().exits(1).at("/results/0/verdict")).isEqualTo("NEEDS_NOTICE");
        assertThat(scene.billing().ok("inbox")).startsWith("Nothing waits");

        Terminal.Ran first = push();
        TestSite.advanceDays(2);
        assertThat(push().at("/results/0/consumers/0/deadline")).isEqualTo(first.at("/results/0/consumers/0/deadline"));
        assertThat(ci.run("check %", scene.contracts()).exits(1).out())
                .startsWith(scene.id() + " 2.0.0 cannot be published yet.\n\n  BREAKING  ")
                .contains(scene.billing().team() + "/invoices  no answer; notice ends ", "UTC (in 12 days)")
                .endsWith("or sooner once %s answers. Follow it with: forewarn status %s\n"
                        .formatted(scene.billing().team(), first.at("/results/0/proposal")));
        merge().exits(1);

        scene.billing().ok("ack %", scene.notice());
        check().exits(0);
        push();
        assertThat(scene.versions()).containsExactly("1.0.0");

        assertThat(merge().exits(0).at("/results/0/verdict")).isEqualTo("PUBLISHED");
        assertThat(scene.versions()).containsExactly("1.0.0", "2.0.0");
        assertThat(merge().exits(0).at("/results/0/verdict")).isEqualTo("UNCHANGED");
    }

    @Test
    void whatWasNotProposedIsNotPublishedThoughAProposalsGateIsOpen() {
        scene.save(scene.renamed());
        String proposal = push().at("/results/0/proposal");
        scene.billing().ok("ack %", scene.notice());

        scene.save(scene.renamed().without("order_id"));
        assertThat(merge().exits(1).at("/results/0/advice")).contains(proposal, "Amend it");
        assertThat(ci.run("publish % --ref %", scene.contracts(), ref).exits(1).out())
                .contains("This is not what " + proposal + " proposes");
        assertThat(scene.versions()).containsExactly("1.0.0");

        Terminal.Ran amended = push();
        assertThat(amended.at("/results/0/proposal")).isEqualTo(proposal);
        assertThat(amended.at("/results/0/consumers/0/standing")).startsWith("no answer");
    }

    @Test
    void aPatchBesideAProposedMajorDoesNotReplaceItsProposal() {
        scene.save(scene.renamed());
        String proposal = push().at("/results/0/proposal");
        scene.billing().ok("ack %", scene.notice());
        ci.write("contracts/patch.yaml", scene.doc().version("1.1.0").with("note", "logicalType: string"));

        for (String command : List.of("check", "publish")) {
            Terminal.Ran ran =
                    ci.json(command + " % --ref %", scene.contracts(), ref).exits(1);

            assertThat(ran.at("/results/0/advice")).contains(proposal, "without --ref");
            assertThat(ran.at("/results/1/proposal")).isEqualTo(proposal);
        }
        assertThat(scene.versions()).containsExactly("1.0.0", "2.0.0");
    }

    @Test
    void p7_onlyTheFirstVersionOfANewContractIsCalledNew() {
        Doc first = Doc.of(TestSite.unique("refunds"), ci.team());
        ci.write("new/1.yaml", first);
        Path second = ci.write("new/2.yaml", first.version("1.1.0").with("note", "logicalType: string"));

        assertThat(ci.json("check %", second.getParent()).exits(0).json().findValuesAsString("verdict"))
                .containsExactly("NEW", "PUBLISHABLE");
    }

    @Test
    void aProposalWithNoRefIsAmendedByItsId() {
        String proposal = scene.propose(scene.renamed());
        Path file = scene.save(scene.renamed().without("order_id"));
        Path other = ci.write("other.yaml", Doc.of(TestSite.unique("refunds"), ci.team()));

        assertThat(ci.run("propose %", file).exits(1).out()).contains(proposal, "add --amend");
        ci.run("propose % --amend %", other, proposal).exits(2);

        Terminal.Ran amended = ci.json("propose % --amend %", file, proposal).exits(0);
        assertThat(amended.at("/results/0/proposal")).isEqualTo(proposal);
        assertThat(ci.ok("status %", proposal)).contains("order_id was removed");
    }

    @Test
    void theAdviceForAProposalWithARefNamesThatRef() {
        String ref = "https://git.example.com/pull/" + TestSite.unique("7");
        ci.ok("propose % --ref %", scene.save(scene.renamed()), ref);
        Path file = scene.save(scene.renamed().without("order_id"));

        assertThat(ci.run("propose %", file).exits(1).out())
                .contains("add --ref", ref)
                .doesNotContain("--amend");
        assertThat(ci.ok("propose % --ref %", file, ref)).contains("order_id was removed");
    }

    @Test
    void aChangeInPlaceSaysSoAndWaitsForReady() {
        Path file = scene.save(scene.renamed());

        assertThat(ci.ok("propose % --rollout in-place", file))
                .contains("replace the old major in place", scene.billing().team() + " is ready");
    }

    @Test
    void aSafeChangeAndANewContractWaitForTheMergeToo() {
        String refunds = TestSite.unique("refunds");
        scene.save(scene.doc().version("1.1.0").with("note", "logicalType: string"));
        ci.write("contracts/more/refunds.yaml", Doc.of(refunds, ci.team()));

        assertThat(verdicts(check().exits(0))).containsExactly("PUBLISHABLE", "NEW");
        assertThat(verdicts(push())).containsExactly("OPEN", "NEW");
        assertThat(scene.versions()).containsExactly("1.0.0");
        ci.run("status %", refunds).exits(2);

        assertThat(verdicts(merge().exits(0))).containsExactly("PUBLISHED", "PUBLISHED");
        assertThat(ci.ok("status")).contains("1.1.0", refunds);
    }

    @Test
    void closingThePullRequestOrTakingTheChangeOutOfItWithdraws() {
        scene.save(scene.renamed());
        String proposal = push().at("/results/0/proposal");
        assertThat(scene.billing().ok("withdraw --ref %", ref)).startsWith("No proposal of yours");
        ci.run("withdraw --ref %", " ").exits(2);
        assertThat(ci.ok("withdraw --ref %", ref)).contains("2.0.0 is withdrawn (" + proposal);
        assertThat(ci.ok("withdraw --ref %", ref)).startsWith("No proposal of yours");

        push();
        scene.save(scene.doc());
        assertThat(verdicts(push())).containsExactly("UNCHANGED", "WITHDRAWN");
    }

    @Test
    void aBreakingChangeUnderTheOldMajorIsRefusedWithTheNumberToUse() {
        scene.save(scene.renamed().version("1.1.0"));

        assertThat(check().exits(1).at("/results/0/advice")).contains("Number it 2.0.0");
        assertThat(ci.run("propose %", scene.contracts()).exits(1).out()).contains("is refused", "BREAKING");
        assertThat(ci.ok("audit --contract %", scene.id())).contains("Refused");
    }

    @Test
    void p7_aRevertFailsUnlessTheNewerVersionLiesBesideIt() {
        Doc newer = scene.doc().version("1.1.0").with("note", "logicalType: string");
        scene.save(newer);
        merge().exits(0);

        scene.save(scene.doc());
        assertThat(check().exits(1).at("/results/0/summary")).endsWith("1.0.0 is older than the published 1.1.0.");
        assertThat(verdicts(merge().exits(1))).containsExactly("OUTDATED");

        ci.write("contracts/newer.yaml", newer);
        assertThat(verdicts(check().exits(0))).containsExactly("UNCHANGED", "UNCHANGED");
    }

    @Test
    void filesThatHoldOnlyRetiredMajorsFail() {
        String proposal = scene.propose(scene.renamed().inPlace());
        scene.billing().ok("ack % --ready", scene.notice());
        ci.ok("publish %", proposal);

        scene.save(scene.doc());
        assertThat(check().exits(1).at("/results/0/summary")).contains("is retired");

        ci.write("contracts/v2.yaml", scene.renamed().inPlace());
        check().exits(0);
    }

    @Test
    void aNewIdOnAnotherContractsTopicIsWarnedOf() {
        scene.save(Doc.of(TestSite.unique("sales"), ci.team())
                .topic(scene.id() + ".v1")
                .without("customer_id"));

        assertThat(check().exits(0).at("/results/0/problems/0/message"))
                .startsWith("topic:%s.v1 is also the location of the contract %<s,".formatted(scene.id()));
        assertThat(merge().exits(0).at("/results/0/problems/0/severity")).isEqualTo("WARNING");
    }

    @Test
    void p7_aNewIdOnAnotherTeamsTopicIsRefusedByTheCheckAsByTheMerge() {
        Orders theirs = new Orders();
        scene.save(Doc.of(TestSite.unique("sales"), ci.team()).topic(theirs.id + ".v1"));

        assertThat(check().exits(1).at("/results/0/advice")).contains(theirs.id);
        assertThat(verdicts(merge().exits(1))).containsExactly("REFUSED");
    }

    @Test
    void filesThatBreakInSmallStepsAreRefusedBeforeAnyIsPublished() {
        Doc fresh = Doc.of(TestSite.unique("sales"), ci.team());
        scene.save(fresh);
        ci.write("contracts/b.yaml", fresh.version("1.1.0").with("total", ""));
        ci.write("contracts/c.yaml", fresh.version("1.2.0").with("total", "logicalType: string"));
        assertThat(verdicts(check().exits(1))).containsExactly("NEW", "PUBLISHABLE", "REFUSED");

        ci.write("contracts/b.yaml", fresh.version("2.0.0"));
        ci.write("contracts/c.yaml", fresh.version("3.0.0").inPlace());
        assertThat(check().exits(1).at("/results/2/advice")).startsWith("v1 is served at");
    }

    @Test
    void aSubjectThatTheContractCannotBindIsWarnedOf() {
        Doc fresh = Doc.of(TestSite.unique("sales"), ci.team());
        new Topic(TestSite.team("other"), fresh.id() + ".v1-value").id("'string'");
        scene.save(fresh);
        assertThat(merge().exits(0).at("/results/0/problems/0/message")).contains("not enforced");

        scene.save(fresh.version("1.1.0").with("note", "logicalType: string"));
        assertThat(check().exits(0).at("/results/0/problems/0/message")).contains("not enforced");
    }

    @Test
    void aSecondPullRequestIsToldThatItRestsOnTheFirst() {
        scene.save(scene.renamed());
        assertThat(push().json().at("/results/0/problems")).isEmpty();
        scene.billing().ok("ack %", scene.notice());

        assertThat(ci.ok("check % --ref second", scene.contracts())).contains(ref + " proposes the same");

        ci.ok("withdraw --ref %", ref);
        merge().exits(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void p7_versionsThatAreNotPublishedYetAreComparedWithEachOther(boolean registered) {
        Doc base = registered ? scene.doc() : Doc.of(TestSite.unique("refunds"), ci.team());
        scene.save(base.version("1.1.0").with("note", "logicalType: string"));
        ci.write("contracts/later.yaml", base.version("1.2.0"));

        assertThat(check().exits(1).at("/results/1/findings/0/path")).isEqualTo("orders.note");
        assertThat(verdicts(merge().exits(1))).containsExactly("PUBLISHED", "REFUSED");
    }

    @Test
    void p7_aNewContractsSecondMajorNeedsNoticeIfTheFirstListsAConsumer() {
        String file = """
                apiVersion: data-contracts/v1
                kind: DataContract
                metadata: {name: %s, version: %%d.0.0, owner: %s, consumers: [{team: %s}]}
                schema: {format: json-schema, path: %%s.json}
                """.formatted(
                        TestSite.unique("parcel"), ci.team(), scene.billing().team());
        for (String field : List.of("size", "weight")) {
            ci.write(
                    "contracts/" + field + ".json",
                    "{\"type\": \"object\", \"properties\": {\"%s\": {}}}".formatted(field));
            ci.write("contracts/" + field + ".yaml", file.formatted(field.equals("size") ? 1 : 2, field));
        }

        assertThat(verdicts(check().exits(1))).containsExactly("UNCHANGED", "NEW", "NEEDS_NOTICE");
        assertThat(verdicts(merge().exits(1))).containsExactly("UNCHANGED", "PUBLISHED", "NEEDS_NOTICE");
    }

    @Test
    void twoNewVersionsCannotShareAPullRequest() {
        ci.write("contracts/next.yaml", scene.renamed());
        assertThat(verdicts(push())).containsExactly("UNCHANGED", "OPEN");

        scene.save(scene.doc().version("1.1.0").with("note", "logicalType: string"));
        assertThat(ci.run("propose % --hold --ref %", scene.contracts(), ref)
                        .exits(2)
                        .err())
                .contains("Split it");
    }

    @Test
    void aFoldersSchemasBelongToTheContractsThatNameThem() {
        String parcel = TestSite.unique("parcel");
        ci.write("contracts/parcel.yaml", """
                apiVersion: data-contracts/v1
                kind: DataContract
                metadata: {name: %s, version: 1.0.0, owner: %s}
                schema: {format: json-schema, path: schemas/parcel.json}
                """.formatted(parcel, ci.team()));
        ci.write(
                "contracts/schemas/parcel.json",
                "{\"type\": \"object\", \"properties\": {\"size\": {\"type\": \"integer\"}}}");
        ci.write("contracts/schemas/unused.avsc", "\"string\"");
        ci.write("contracts/consumer.yaml", "consumer: a\nsubscriptions:\n  - contract: b\n");

        Terminal.Ran merged = merge().exits(0);
        assertThat(verdicts(merged)).containsExactly("UNCHANGED", "PUBLISHED");
        assertThat(merged.json().get("skipped").toString())
                .contains("consumer.yaml", "unused.avsc")
                .doesNotContain("parcel.json");

        ci.write(
                "contracts/schemas/parcel.json",
                "{\"type\": \"object\", \"properties\": {\"size\": {\"type\": \"string\"}}}");
        assertThat(verdicts(check().exits(1))).containsExactly("UNCHANGED", "REFUSED");
    }

    @Test
    void aDbtManifestTooLargeForTheServerIsSentModelByModel() {
        String model = """
                "model.shop.%1$s": {"resource_type": "model", "name": "%1$s", "package_name": "shop", "meta": {"owner": "%2$s"},
                  "columns": {"id": {"name": "id", "data_type": "int"}}}""";
        String first = TestSite.unique("a").replace('-', '_');
        String manifest = """
                {"metadata": {"dbt_schema_version": "v12", "project_name": "shop"}, "macros": {"m": "%s"}, "nodes": {%s, %s%s}}""";
        String test = """
                , "test.shop.t": {"attached_node": "model.shop.%s", "test_metadata": {"name": "not_null", "kwargs": {"column_name": "id"}}}""";
        Function<String, Path> with = tests -> ci.write(
                "manifest.json",
                manifest.formatted(
                        "x".repeat(5 << 20),
                        model.formatted(first, ci.team()),
                        model.formatted(first + "_b", ci.team()),
                        tests));

        assertThat(verdicts(
                        ci.json("publish %", with.apply(test.formatted(first))).exits(0)))
                .containsExactly("PUBLISHED", "PUBLISHED");
        assertThat(verdicts(ci.json("check %", with.apply("")).exits(1))).containsExactly("REFUSED", "UNCHANGED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id: [unclosed", "apiVersion: v3.1.0\nkind: DataContrat\nid: x"})
    void whatMightBeAContractIsNeverSkipped(String text) {
        scene.save(scene.doc().version("1.1.0").with("note", "logicalType: string"));
        ci.write("contracts/draft.yaml", text);

        assertThat(verdicts(check().exits(2))).containsExactly("INVALID", "PUBLISHABLE");
        merge().exits(2);
        assertThat(scene.versions()).containsExactly("1.0.0");
        ci.ok("check % --exclude draft.*", scene.contracts());
    }

    @Test
    void aNewContractOfAnUnknownTeamAndAFolderWithNoContractFail() {
        assertThat(ci.run("check %", ci.write("new.yaml", Doc.of(TestSite.unique("new"), "nobody")))
                        .exits(1)
                        .out())
                .contains("The team nobody is not registered");
        assertThat(ci.run("check %", ci.write("empty/notes.txt", "").getParent())
                        .exits(2)
                        .err())
                .contains("There is no contract in");
    }

    private Terminal.Ran check() {
        return ci.json("check % --ref %", scene.contracts(), ref);
    }

    private Terminal.Ran push() {
        return ci.json("propose % --hold --ref %", scene.contracts(), ref).exits(0);
    }

    private Terminal.Ran merge() {
        return ci.json("publish %", scene.contracts());
    }

    private static List<String> verdicts(Terminal.Ran ran) {
        return ran.json().findValuesAsString("verdict");
    }
}
