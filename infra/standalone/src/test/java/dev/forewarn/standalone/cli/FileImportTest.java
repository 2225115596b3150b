package dev.forewarn.standalone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.platform.log.LogHead;
import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.TestSite;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** {@code forewarn import} of a folder, a dbt manifest and Glue's JSON. */
class FileImportTest {

    /** The shared site would be slow for all later tests with 500, which CI asks for in a run of its own. */
    private static final int FILES = Integer.getInteger("forewarn.import.files", 6);

    private final Key core = TestSite.team("core");
    private final String id = TestSite.unique("orders").replace('-', '_');
    private Terminal admin;

    @BeforeEach
    void signIn(@TempDir Path folder) {
        admin = new Terminal(TestSite.ADMIN, folder);
    }

    @Test
    void oneBadFileIsReportedWhileTheRestLoadAndASecondRunChangesNothing() {
        for (int i = 1; i < FILES; i++) {
            admin.write("all/%d.yaml".formatted(i), Doc.of(id + "-" + i, core.team()));
        }
        Path folder = admin.write("all/3-bad.yaml", "kind: DataContract\nid: [unclosed")
                .getParent();

        assertThat(tally(admin.json("import % --dry-run", folder).exits(2)))
                .isEqualTo(Map.of("INVALID", 1, "NEW", FILES - 1));
        assertThat(core.get("/contracts?owner=" + core).each("/items")).isEmpty();

        Terminal.Ran first = admin.json("import %", folder).exits(2);
        assertThat(tally(first)).isEqualTo(Map.of("INVALID", 1, "PUBLISHED", FILES - 1));
        assertThat(first.at("/results/0/problems/0/file")).endsWith("3-bad.yaml");
        assertThat(core.get("/contracts?limit=1000&owner=" + core).each("/items"))
                .hasSize(FILES - 1);

        assertThat(tally(admin.json("import % --exclude *-bad.*", folder).exits(0)))
                .isEqualTo(Map.of("UNCHANGED", FILES - 1));
    }

    @Test
    void apiAndSodaFilesBecomeContractsWhoseFieldsHaveConsumers() {
        String api = """
                {openapi: 3.1.0, info: {title: %s api, version: %%s},
                 paths: {/a: {get: {responses: {200: {content: {application/json: {schema: {properties: {%%s: {}}}}}}}}}}}
                """.formatted(id);
        admin.write(
                "all/events.yaml", "{asyncapi: 3.0.0, id: %s-events, channels: {%<s: {address: %<s}}}".formatted(id));
        admin.write("all/table.yaml", "{dataset: %s, columns: [{name: total}]}".formatted(id));
        Path file = admin.write("all/api.yaml", api.formatted("1.0.0", "total"));
        assertThat(tally(
                        admin.json("import % --owner %", file.getParent(), core).exits(0)))
                .isEqualTo(Map.of("PUBLISHED", 3));
        new Terminal(TestSite.team("billing"), admin.folder())
                .ok("subscribe % --consumer invoices --fields total", id.replace('_', '-') + "-api");

        admin.write("all/api.yaml", api.formatted("2.0.0", "sum"));

        assertThat(admin.run("import %", file).exits(1).out()).contains("BREAKING", "/invoices", "--propose");
        assertThat(tally(admin.json("import % --propose", file).exits(0))).isEqualTo(Map.of("OPEN", 1));
    }

    @Test
    void aManifestGivesMajorsSubscriptionsAndSunsets() {
        Key finance = TestSite.team("finance");
        Instant sunset = TestSite.now().plus(Duration.ofDays(200));
        Path manifest = manifest(finance, sunset, "id", "id");

        assertThat(tally(admin.json("import % --dry-run", manifest).exits(0)))
                .isEqualTo(Map.of("NEW", 3, "IMPORTABLE", 3, "UNCHANGED", 1));
        core.get("/contracts/" + id).expect(404);

        assertThat(admin.ok("import %", manifest)).contains("scratch depends on it, and has no group");
        assertThat(majors()).containsExactly("1.0.0 DEPRECATED " + sunset, "2.0.0 ACTIVE null", "3.0.0 ACTIVE null");
        assertThat(core.get("/contracts/" + id + "/subscriptions").each("/items", "team", "consumer", "majors"))
                .containsExactly(finance + " board [2]", finance + " revenue [1]");
        assertThat(finance.get("/notices?kind=DEPRECATION").each("/items", "consumer"))
                .containsExactly("revenue");
        core.get("/contracts/" + id + "_draft").expect(404);

        List<LogHead> before = TestSite.logHeads();
        assertThat(tally(admin.json("import %", manifest).exits(0))).containsOnlyKeys("UNCHANGED");
        assertThat(TestSite.logHeads()).isEqualTo(before);

        Instant later = sunset.plus(Duration.ofDays(1));
        assertThat(admin.run("import %", manifest(finance, later, "id,note", "other"))
                        .exits(1)
                        .out())
                .contains("needs a new major");
        assertThat(majors()).containsExactly("1.1.0 DEPRECATED " + later, "2.0.0 ACTIVE null", "3.0.0 ACTIVE null");
    }

    @Test
    void aModelWithoutVersionsKeepsTheNumberInItsMeta() {
        admin.ok("import % --owner %", admin.write("manifest.json", json("""
                {'metadata': {'dbt_schema_version': 'manifest/v12'}, 'nodes': {'m': {'resource_type': 'model', 'name': '%s',
                 'version': null, 'config': {'contract': {'enforced': true}, 'meta': {'version': '2.4.0'}}}}}
                """.formatted(id))), core);

        assertThat(majors()).containsExactly("2.4.0 ACTIVE null");
    }

    @Test
    void anExposureOfTheModelsOwnTeamGetsNoSubscriptionHoweverItIsSpelt() {
        String shouted = core.toString().toUpperCase(Locale.ROOT);

        admin.ok("import %", admin.write("manifest.json", json("""
                {'metadata': {'dbt_schema_version': 'manifest/v12'},
                 'nodes': {'m': {'resource_type': 'model', 'name': '%s', 'group': '%s', 'config': {'contract': {'enforced': true}}}},
                 'exposures': {'e': {'name': 'board', 'owner': {'name': '%s'}, 'depends_on': {'nodes': ['m']}}}}
                """.formatted(id, core, shouted))));

        assertThat(core.get("/contracts/" + id + "/subscriptions").expect(200).each("/items"))
                .isEmpty();
    }

    @Test
    void aDateThatIsPastGivesTheEarliestSunsetOfTheTerms() {
        assertThat(admin.ok(
                        "import %",
                        manifest(TestSite.team("finance"), TestSite.now().minusSeconds(1), "id", "id")))
                .contains("sooner than its terms allow");

        assertThat(majors()).contains("1.0.0 DEPRECATED " + TestSite.now().plus(Duration.ofDays(90)));
    }

    @Test
    void aGlueSchemasHistoryIsReplayedAndGoesOnInALaterRun() {
        admin.write(
                "glue/schema.json",
                json("{'SchemaArn': '%s', 'DataFormat': 'AVRO', 'Compatibility': 'BACKWARD_ALL'}"
                        .formatted(arn("main"))));
        Path folder = admin.write(
                        "glue/versions.json",
                        version("main", 2, "a", "b")
                                + version("main", 1, "a")
                                + version("main", 3).replace("AVAILABLE", "FAILURE"))
                .getParent();

        assertThat(tally(
                        admin.json("import % --owner % --dry-run", folder, core).exits(0)))
                .isEqualTo(Map.of("NEW", 1, "IMPORTABLE", 1));
        admin.ok("import % --owner %", folder, core);
        assertThat(majors()).containsExactly("1.1.0 ACTIVE null");
        assertThat(core.get("/contracts/" + id).at("/terms/compatibility")).isEqualTo("BACKWARD_TRANSITIVE");

        admin.write("glue/more.json", "[" + version("main", 10, "b") + "]");
        assertThat(tally(admin.json("import %", folder).exits(0))).isEqualTo(Map.of("UNCHANGED", 2, "PUBLISHED", 1));
        assertThat(majors()).containsExactly("1.1.0 RETIRED null", "2.0.0 ACTIVE null");
        assertThat(tally(admin.json("import %", folder).exits(0))).isEqualTo(Map.of("UNCHANGED", 3));

        Path namesake = admin.write("other.json", version("other", 11, "z"));
        assertThat(admin.run("import %", namesake).exits(1).out()).contains("--qualify");
        assertThat(admin.ok("import % --qualify --owner %", namesake, core))
                .contains("other." + id + " 1.0.0 is published");
    }

    @Test
    void whatIsCutOffOrEmptyIsNamed() {
        String whole = version("main", 1, "a");

        assertThat(admin.run("import %", admin.write("cut.json", whole.substring(0, whole.length() - 2)))
                        .exits(2)
                        .out())
                .contains("cut.json is not JSON as Glue writes it");
        assertThat(admin.run(
                                "import %",
                                admin.write(
                                        "manifest.json", json("{'metadata': {'dbt_schema_version': 'manifest/v12'}}")))
                        .exits(2)
                        .out())
                .contains("no model with an enforced contract");
        assertThat(admin.run("import %", admin.write("empty/notes.txt", "").getParent())
                        .exits(2)
                        .err())
                .contains("There is no contract");
    }

    private Path manifest(Key finance, Instant sunset, String columnsOfV1, String columnsOfV2) {
        String model =
                "'model.shop.%1$s.v%2$d': {'resource_type': 'model', 'name': '%1$s', 'version': %2$d, 'latest_version': 2, 'group': '"
                        + core
                        + "', 'config': {'contract': {'enforced': true}}, 'deprecation_date': %3$s, 'columns': {%4$s}}";
        String reader =
                "'%1$s': {'resource_type': 'model', 'name': '%1$s', 'group': %2$s, 'depends_on': {'nodes': ['model.shop."
                        + id + ".v1']}}";
        UnaryOperator<String> columns = names -> names.replaceAll("\\w+", "'$0': {'name': '$0', 'data_type': 'int'}");
        return admin.write("target/manifest.json", json("""
                {'metadata': {'dbt_schema_version': 'https://schemas.getdbt.com/dbt/manifest/v12.json'}, 'nodes': {%s},
                 'exposures': {'e': {'name': 'board', 'owner': {'name': '%s'}, 'depends_on': {'nodes': ['model.shop.%s.v2']}}}}
                """.formatted(
                        String.join(
                                ",",
                                model.formatted(id, 3, null, columns.apply("code")),
                                model.formatted(id, 1, "'" + sunset + "'", columns.apply(columnsOfV1)),
                                model.formatted(id, 2, null, columns.apply(columnsOfV2)),
                                reader.formatted("revenue", "'" + finance + "'"),
                                reader.formatted(id + "_draft", "'" + core + "'"),
                                reader.formatted("scratch", null)),
                        finance,
                        id)));
    }

    private String version(String registry, int number, String... fields) {
        String definition = Stream.of(fields)
                .map("{'name': '%s', 'type': 'int', 'default': 0}"::formatted)
                .collect(Collectors.joining(",", "{'type': 'record', 'name': 'R', 'fields': [", "]}"));
        return JsonMapper.shared()
                .writeValueAsString(new TreeMap<>(Map.of(
                        "SchemaArn",
                        arn(registry),
                        "VersionNumber",
                        number,
                        "DataFormat",
                        "AVRO",
                        "Status",
                        "AVAILABLE",
                        "SchemaDefinition",
                        json(definition))));
    }

    private String arn(String registry) {
        return "arn:aws:glue:eu-west-1:111122223333:schema/" + registry + "/" + id;
    }

    private List<String> majors() {
        return core.get("/contracts/" + id).expect(200).each("/majors", "latest", "state", "sunset");
    }

    private static Map<String, Integer> tally(Terminal.Ran ran) {
        return ran.json().findValuesAsString("verdict").stream()
                .collect(Collectors.toMap(verdict -> verdict, verdict -> 1, Integer::sum));
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
