package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** P7 at the command line: {@code check}, with a read-only key, fails on the same files as {@code publish}, in the same words. */
class CheckAgreesWithPublishTest {

    private Terminal owner;
    private Terminal readOnly;
    private Doc first;
    private Path contracts;

    @BeforeEach
    void registerATeam(@TempDir Path folder) {
        owner = Terminal.of("checkout", folder);
        readOnly = new Terminal(owner.key().issue(owner.team(), "{'name': 'ci', 'readOnly': true}"), folder);
        first = Doc.of(TestSite.unique("orders"), owner.team());
        contracts = folder.resolve("contracts");
    }

    @Test
    void p7_aNewContractBelowTheFloor() {
        assertBothRefuseTheLast("below this installation's floor", first.term("noticePeriod", "PT1H"));
    }

    @Test
    void p7_aNewContractOfAnUnknownOwner() {
        assertBothRefuseTheLast("nobody is not registered", first.owner("nobody"));
    }

    @Test
    void p7_aNewContractThatListsAnUnknownConsumerTeam() {
        owner.write("contracts/size.json", "{\"type\": \"object\", \"properties\": {\"size\": {}}}");

        assertBothRefuseTheLast("nobody is not registered", """
                apiVersion: data-contracts/v1
                kind: DataContract
                metadata: {name: %s, version: 1.0.0, owner: %s, consumers: [{team: nobody}]}
                schema: {format: json-schema, path: size.json}
                """.formatted(first.id(), owner.team()));
    }

    @Test
    void p7_aLaterVersionBelowTheFloor() {
        assertBothRefuseTheLast(
                "below this installation's floor", first, first.version("2.0.0").term("noticePeriod", "PT1H"));
    }

    @Test
    void p7_aSecondMajorInPlaceWhereTheUnpublishedFirstForbidsThat() {
        assertBothRefuseTheLast(
                "allow only a parallel rollout",
                first.term("inPlace", false),
                first.renamed().inPlace());
    }

    @Test
    void p7_twoNewMajorsOfWhichTheSecondReplacesTheFirstPassBoth() {
        owner.ok("publish %", owner.write("contracts/0.yaml", first));
        Doc second = first.renamed();
        owner.write("contracts/1.yaml", second);
        owner.write(
                "contracts/2.yaml",
                second.version("3.0.0").topic(first.id() + ".v2").without("total"));

        assertThat(verdicts(readOnly.json("check %", contracts).exits(0)))
                .containsExactly("UNCHANGED", "PUBLISHABLE", "PUBLISHABLE");
        assertThat(verdicts(owner.json("publish %", contracts).exits(0)))
                .containsExactly("UNCHANGED", "PUBLISHED", "PUBLISHED");
    }

    private void assertBothRefuseTheLast(String reason, Object... files) {
        for (int i = 0; i < files.length; i++) {
            owner.write("contracts/" + i + ".yaml", files[i]);
        }
        String last = "/results/" + (files.length - 1);

        Terminal.Ran checked = readOnly.json("check %", contracts).exits(1);
        Terminal.Ran published = owner.json("publish %", contracts).exits(1);

        for (Terminal.Ran ran : List.of(checked, published)) {
            assertThat(ran.at(last + "/verdict")).isEqualTo("REFUSED");
            assertThat(ran.at(last + "/advice")).contains(reason);
        }
    }

    private static List<String> verdicts(Terminal.Ran ran) {
        return ran.json().findValuesAsString("verdict");
    }
}
