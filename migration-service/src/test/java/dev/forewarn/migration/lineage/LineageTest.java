package dev.forewarn.migration.lineage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.fixture.testing.Response;
import dev.forewarn.migration.MigrationFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** OpenLineage events as reads. */
class LineageTest extends MigrationFixture {
    private static final Path CORPUS =
            Path.of(System.getProperty("forewarn.root"), "../shared/corpus/reads/openlineage");

    /** Each input as its first location and its columns, read off the files by a model. */
    private static final Map<String, List<String>> CORPUS_INPUTS = Map.of(
            "airflow-column-lineage-one-input.json", List.of("table:mock-project.test.upload null"),
            "airflow-column-lineage-two-inputs.json",
                    List.of("path:gs://mock-bucket/copied.csv null", "path:gs://mock-bucket/test.csv null"),
            "airflow-no-outputs.json", List.of("path:gs://mock-bucket/to_be_deleted.txt null"),
            "marquez-unicode.json", List.of("table:instance.schema.input-1 null", "table:instance.schema.input-2 null"),
            "spark-bigquery-start-no-outputs.json", List.of("table:bigquery-public-data.samples.shakespeare null"),
            "spark-column-lineage-complete.json",
                    List.of("table:default.cll_source2 [a,c]", "table:default.cll_source1 [a,b]"));

    private final ApiUser team = team("analytics");
    private final String topic = "'namespace': 'kafka://broker:9092', 'name': 'orders.v1'";

    @BeforeEach
    void givenTheContract() {
        givenOrders();
    }

    @Test
    void everyPublicEventYieldsItsInputsAndColumns() throws IOException {
        assumeTrue(Files.isDirectory(CORPUS), "the corpus is not at " + CORPUS);
        Map<String, List<String>> found = new HashMap<>();
        try (Stream<Path> files = Files.list(CORPUS)) {
            for (Path file : files.toList()) {
                Response answer =
                        team.upload("POST", "/lineage", Files.readString(file)).expect(200);
                assertThat(answer.each("/rejected")).isEmpty();
                found.put(
                        file.getFileName().toString(),
                        answer.each("/inputs", "locations/0", "fields").stream()
                                .map(input -> input.replace("\"", ""))
                                .toList());
            }
        }
        assertThat(found).isEqualTo(CORPUS_INPUTS);
    }

    @Test
    void aJobReadsTheColumnsOfItsOutputsAndOfItsFilters() {
        String lineage =
                "{'fields': {'sum': {'inputFields': [{%1$s, 'field': 'total'}]}}, 'dataset': [{%1$s, 'field': 'country'}]}"
                        .formatted(topic);

        team.post("/lineage", runEvent("revenue", "{" + topic + "}", lineage)).expect(200);

        assertThat(allReaders().each("/items", "team", "consumer", "fields"))
                .containsExactly(team + " airflow:revenue [\"country\",\"total\"]");
        assertThat(allReaders().each("/sources", "name", "expected")).containsExactly("openlineage-team false");
    }

    @Test
    void lineageWithoutFiltersDoesNotNarrowItsJob() {
        team.post("/lineage", runEvent("revenue", "{" + topic + "}", selectListOnly()))
                .expect(200);

        assertThat(allReaders().each("/items", "consumer", "fields")).containsExactly("airflow:revenue null");
        assertThat(readersOf("country")).containsExactly("airflow:revenue");
    }

    @Test
    void theColumnsOfIncompleteLineageCountBesideThoseOfASubscription() {
        givenSubscription(team, "revenue", List.of(1), "country");

        Response answer = team.with("'consumer': 'revenue'")
                .post("/lineage", runEvent("job", "{" + topic + "}", selectListOnly()))
                .expect(200);

        assertThat(answer.at("/accepted")).isEqualTo("1");
        assertThat(readersOf("total")).containsExactly("revenue");
        assertThat(readersOf("country")).containsExactly("revenue");
        assertThat(readersOf("order_id")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'namespace': 'snowflake://acme', 'name': 'SHOP.SALES.%s'",
                "'namespace': 's3://lake', 'name': 'x/y', 'facets': {'symlinks': {'identifiers':"
                        + " [{'namespace': 'arn:aws:glue:eu-west-1:1', 'name': 'table/sales/%s', 'type': 'TABLE'}]}}"
            })
    void aTableIsFoundByItsWarehouseNameOrItsSymlink(String dataset) {
        String id = "sales";
        givenContract(Doc.of(id, "checkout"), "'locations': ['table:sales.%s']".formatted(id));

        team.post("/lineage", runEvent("daily", "{" + dataset.formatted(id) + "}", "null"))
                .expect(200);

        assertThat(team.get("/readers?contract=" + id).each("/items", "consumer", "fields"))
                .containsExactly("airflow:daily null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", 'facets': {'columnLineage': {'fields': {}}}"})
    void anOutputWithoutColumnLineageMayUseAnyField(String facets) {
        String lineage =
                "{'fields': {'sum': {'inputFields': [{%1$s, 'field': 'total'}]}}, 'dataset': [{%1$s, 'field': 'country'}]}"
                        .formatted(topic);
        String copy = "'outputs': [{'namespace': 'bigquery', 'name': 'p.d.copy'" + facets + "}, ";

        team.post("/lineage", runEvent("revenue", "{" + topic + "}", lineage).replace("'outputs': [", copy))
                .expect(200);

        assertThat(allReaders().each("/items", "consumer", "fields")).containsExactly("airflow:revenue null");
    }

    @Test
    void aReporterKeyMakesItAnExpectedSourceWhoseJobsTeamsClaim() {
        ApiUser platform = team.with("'reporter': true");

        platform.post("/lineage", runEvent("x".repeat(300), "{" + topic + "}", "null"))
                .expect(200);

        assertThat(allReaders().at("/items/0/unclaimed")).isEqualTo("true");
        assertThat(allReaders().at("/items/0/consumer")).hasSize(250).startsWith("airflow:xxx");
        assertThat(allReaders().each("/sources", "name", "expected")).containsExactly("openlineage true");
        admin.delete("/readers/sources/openlineage").expect(204);
    }

    @Test
    void aKeyReportsOnlyAsItsGrantAllows() {
        String event = runEvent("revenue", "{" + topic + "}", "null");

        team.with("'readOnly': true").post("/lineage", event).expect(403);
        assertThat(team.with("'production': false").post("/lineage", event).at("/ignored"))
                .isEqualTo("1");
        team.with("'consumer': 'dashboards'").post("/lineage", event).expect(200);

        assertThat(readers(1)).containsExactly("dashboards");
    }

    private String runEvent(String job, String inputs, String columnLineage) {
        return """
                {'eventType': 'COMPLETE', 'eventTime': '%s', 'run': {'runId': 'd46e465b-d358-4d32-83d4-df660ff614dd'},
                 'job': {'namespace': 'airflow', 'name': '%s'}, 'inputs': [%s],
                 'outputs': [{'namespace': 'bigquery', 'name': 'p.d.out', 'facets': {'columnLineage': %s}}]}
                """.formatted(now(), job, inputs, columnLineage);
    }

    /** As dbt and Airflow send it. */
    private String selectListOnly() {
        return "{'fields': {'sum': {'inputFields': [{%s, 'field': 'total', 'transformations': []}]}}, 'dataset': []}"
                .formatted(topic);
    }

    private List<String> readersOf(String field) {
        return owner.get("/readers?contract=orders&field=" + field).expect(200).each("/items", "consumer");
    }

    private Response allReaders() {
        return owner.get("/readers?contract=orders").expect(200);
    }
}
