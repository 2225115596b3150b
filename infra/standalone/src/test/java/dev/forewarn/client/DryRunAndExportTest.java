package dev.forewarn.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.client.Contracts.Supplied;
import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.TestSite;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** The dry runs of a registration, a sequence and a manifest, and the export of a version, through the Java client. */
class DryRunAndExportTest {

    private final Key ownersKey = TestSite.team("checkout");
    private final Forewarn owner = as(ownersKey);
    private final Doc first = Doc.of(TestSite.unique("orders"), ownersKey.team());
    private final Doc minor = first.version("1.1.0").with("note", "logicalType: string");

    @Test
    void p9_aKeyThatIsNotForProductionDoesDryRunsAndTheyStoreNothing() {
        Forewarn staging = as(ownersKey.issue(ownersKey.team(), "{'name': 'staging', 'production': false}"));
        List<Object> empty = stored();

        assertThat(staging.contracts()
                        .checkRegistration(files(first), Supplied.NOTHING)
                        .created())
                .isTrue();
        assertThat(sequence(staging, first, minor, first.version("1.2.0")).checks())
                .extracting(Proposals.Check::verdict)
                .containsExactly("PUBLISHABLE", "REFUSED");
        assertThat(stored()).isEqualTo(empty);

        owner.contracts().register(files(first), Supplied.NOTHING);
        List<Object> registered = stored();

        assertThat(sequence(
                                staging,
                                minor,
                                minor.renamed().inPlace(),
                                minor.renamed().version("2.0.1").inPlace())
                        .checks())
                .extracting(Proposals.Check::baseline)
                .containsExactly("1.0.0", "1.1.0", "2.0.0");
        assertThat(manifest(staging, first.id()).usable()).isTrue();
        assertThat(stored()).isEqualTo(registered);
        assertThat(owner.contracts().versions(first.id())).hasSize(1);
        assertThat(owner.contracts().get(first.id()).openProposals()).isEmpty();
    }

    @Test
    void anExternalTeamIsNotToldTheOwnerVersionsOrFieldsOfAHiddenContract() {
        owner.contracts().register(files(first), Supplied.NOTHING);
        Key partnersKey = TestSite.externalTeam("partner");
        Forewarn partner = as(partnersKey);
        Doc sameId = first.owner(partnersKey.team());
        Doc samePlace = Doc.of(TestSite.unique("mine"), partnersKey.team()).topic(first.id() + ".v1");
        Doc absent = Doc.of(TestSite.unique("orders"), ownersKey.team());

        String idTaken = "This key cannot use the id %s. Choose another.".formatted(first.id());
        assertThat(refusal(() -> partner.contracts().checkRegistration(files(sameId), Supplied.NOTHING)))
                .isEqualTo(idTaken);
        assertThat(refusal(() -> partner.contracts().register(files(sameId), Supplied.NOTHING)))
                .isEqualTo(idTaken);
        assertThat(refusal(() -> sequence(partner, sameId, absent))).isEqualTo(idTaken);
        assertThat(refusal(() -> partner.contracts().checkRegistration(files(samePlace), Supplied.NOTHING)))
                .contains("another team's contract")
                .doesNotContain(ownersKey.team());
        assertThat(refusal(() -> partner.contracts().checkRegistration(files(first), Supplied.NOTHING)))
                .isEqualTo(refusal(() -> partner.contracts().checkRegistration(files(absent), Supplied.NOTHING)));
        for (String id : List.of(first.id(), absent.id())) {
            String notFound = "There is no contract '%s'. Check the spelling.".formatted(id);
            assertThat(manifest(partner, id).problems())
                    .extracting(Contracts.ManifestProblem::message)
                    .containsExactly(notFound);
            assertThat(refusal(() ->
                            partner.proposals().checkSequence(id, List.of(), List.of("1.0.0"), Proposals.Options.NONE)))
                    .isEqualTo(notFound);
            assertThat(refusal(() -> partner.contracts().export(id, "1", "odcs", null)))
                    .isEqualTo(notFound);
        }
    }

    @Test
    void aBareSchemaIsExportedWithTheNumberAndOwnerThatTheRegistryGaveIt() {
        String schema =
                "{\"type\": \"record\", \"name\": \"Order\", \"fields\": [{\"name\": \"total\", \"type\": \"long\"}]}";
        Contracts contracts = owner.contracts();
        contracts.register(ContractFiles.of("order.avsc", schema), new Supplied(first.id(), null, null));

        Contracts.Export odcs = contracts.export(first.id(), "latest", "odcs", null);

        assertThat(odcs.text()).contains("kind: DataContract", first.id(), "1.0.0", ownersKey.team(), "total");
        assertThat(odcs.omissions()).isNotEmpty();
        String model = contracts.version(first.id(), "1").models().get(0).name();
        assertThat(contracts.export(first.id(), "1", "avro", model).text()).contains("\"record\"", "\"long\"");
        assertThat(refusal(() -> contracts.export(first.id(), "1", "pdf", null)))
                .contains("json-schema", "not 'pdf'");
        assertThat(refusal(() -> contracts.export(first.id(), "1", "avro", "Refund")))
                .contains("no model 'Refund'");
    }

    private static Proposals.SequenceCheck sequence(Forewarn caller, Doc... versions) {
        List<Proposals.VersionFiles> sent = Arrays.stream(versions)
                .map(doc -> new Proposals.VersionFiles(files(doc), null, null, null))
                .toList();
        return caller.proposals().checkSequence(versions[0].id(), sent, List.of(), Proposals.Options.NONE);
    }

    private static Contracts.ManifestResult manifest(Forewarn caller, String contract) {
        Contracts.ManifestEntry entry = new Contracts.ManifestEntry(contract, List.of(1), List.of("total"));
        return caller.contracts()
                .checkManifest(new Contracts.Manifest(null, "invoices", List.of(entry), null))
                .get(0);
    }

    /** The ends of the logs, and the number of stored contract files. */
    private static List<Object> stored() {
        return List.of(
                TestSite.logHeads(),
                TestSite.bean(ServiceName.REGISTRY, MongoDatabase.class)
                        .getCollection("sources")
                        .countDocuments());
    }

    private static String refusal(ThrowingCallable call) {
        return String.valueOf(catchThrowableOfType(RefusedException.class, call).getMessage());
    }

    private static ContractFiles files(Doc doc) {
        return ContractFiles.of("contract.yaml", doc.toString());
    }

    private static Forewarn as(Key key) {
        return Forewarn.at(key.site(), key.secret());
    }
}
