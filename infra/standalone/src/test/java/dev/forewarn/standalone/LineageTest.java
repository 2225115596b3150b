package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineageTest {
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

    private final Orders orders = new Orders();
    private final Key team = TestSite.team("analytics");
    private final String topic = "'namespace': 'kafka://broker:9092', 'name': '%s.v1'".formatted(orders.id);

    @Test
    void everyPublicEventYieldsItsInputsAndColumns() throws IOException {
        assumeTrue(Files.isDirectory(CORPUS), "the corpus is not at " + CORPUS);
        Map<String, List<String>> found = new HashMap<>();
        try (Stream<Path> files = Files.list(CORPUS)) {
            for (Path file : files.toList()) {
                Reply answer =
                        team.send("POST", "/lineage", Files.readAllBytes(file)).expect(200);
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

        team.post("/lineage", event("revenue", "{" + topic + "}", lineage)).expect(200);

        assertThat(readers().each("/items", "team", "consumer", "fields"))
                .containsExactly(team + " airflow:revenue [\"country\",\"total\"]");
        assertThat(readers().each("/sources", "name", "expected")).containsExactly("openlineage-team false");
    }

    @Test
    void lineageWithoutFiltersDoesNotNarrowItsJob() {
        team.post("/lineage", event("revenue", "{" + topic + "}", selectListOnly()))
                .expect(200);

        assertThat(readers().each("/items", "consumer", "fields")).containsExactly("airflow:revenue null");
        assertThat(readersOf("country")).containsExactly("airflow:revenue");
    }

    @Test
    void theColumnsOfIncompleteLineageCountBesideThoseOfASubscription() {
        orders.subscribe(team, "revenue", "[1]", "country").expect(200);

        Reply answer = issue("'consumer': 'revenue'")
                .post("/lineage", event("job", "{" + topic + "}", selectListOnly()))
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
        String id = TestSite.unique("sales");
        String contract = Doc.of(id, orders.owner.team())
                .topic("sales." + id)
                .toString()
                .replaceFirst("servers: .*\n", "")
                .replace("physicalType: topic", "physicalType: table");
        orders.owner.upload("POST", "/contracts", contract).expect(201);

        team.post("/lineage", event("daily", "{" + dataset.formatted(id) + "}", "null"))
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

        team.post("/lineage", event("revenue", "{" + topic + "}", lineage).replace("'outputs': [", copy))
                .expect(200);

        assertThat(readers().each("/items", "consumer", "fields")).containsExactly("airflow:revenue null");
    }

    @Test
    void aReporterKeyMakesItAnExpectedSourceWhoseJobsTeamsClaim() {
        Key platform = TestSite.ADMIN.issue(team.team(), "{'name': 'lineage', 'reporter': true}");

        platform.post("/lineage", event("x".repeat(300), "{" + topic + "}", "null"))
                .expect(200);

        assertThat(readers().at("/items/0/unclaimed")).isEqualTo("true");
        assertThat(readers().at("/items/0/consumer")).hasSize(250).startsWith("airflow:xxx");
        assertThat(readers().each("/sources", "name", "expected")).containsExactly("openlineage true");
        TestSite.ADMIN.delete("/readers/sources/openlineage").expect(204);
    }

    @Test
    void aKeyReportsOnlyAsItsGrantAllows() {
        String event = event("revenue", "{" + topic + "}", "null");

        issue("'readOnly': true").post("/lineage", event).expect(403);
        assertThat(issue("'production': false").post("/lineage", event).at("/ignored"))
                .isEqualTo("1");
        issue("'consumer': 'dashboards'").post("/lineage", event).expect(200);

        assertThat(orders.readers(1)).containsExactly("dashboards");
    }

    @Test
    void aCompressedBatchKeepsItsGoodEventsAndNamesTheOthers() throws IOException {
        String good = event("good", "{" + topic + "}, {'namespace': 'bigquery', 'name': 'no.such.table'}", "null");
        String early =
                event("early", "{" + topic + "}", "null").replace(TestSite.now().toString(), "9000-01-01T00:00:00Z");
        String described =
                "{'eventTime': '2031-01-01T00:00:00Z', 'job': {'name': 'plan'}, 'inputs': [{" + topic + "}]}";
        String batch = "[%s, 5, %s, %s, %s]".formatted(good, early, described, good.replace("eventTime", "time"));

        Reply answer = gzip("/lineage/batch", batch.replace('\'', '"')).expect(200);

        assertThat(answer.at("/status")).isEqualTo("partial_success");
        assertThat(answer.each("/failed_events", "index")).containsExactly("1", "2", "4");
        assertThat(answer.at("/failed_events/2/reason")).contains("eventTime");
        assertThat(List.of(answer.at("/accepted"), answer.at("/unmatched"))).containsExactly("1", "1");
        assertThat(orders.readers(1)).containsExactly("airflow:good");
    }

    @Test
    void aBodyThatCannotBeUsedIsRefusedWithItsCause() throws IOException {
        gzip("/lineage", " ".repeat(5_000_000) + "{}").refused(413, "body-too-large");
        team.send("POST", "/lineage", new byte[] {'{', '}'}, "Content-Encoding", "gzip")
                .refused(400, "malformed-body");
        team.send("POST", "/lineage", new byte[] {'{', '}'}, "Content-Encoding", "br")
                .refused(415, "unsupported-encoding");
        team.post("/lineage", "{'run':").refused(400, "malformed-body");
        team.post("/lineage", "[".repeat(10_000)).refused(400, "malformed-body");
        team.post("/lineage", "[]").refused(422, "invalid-input");
        team.post("/lineage", event("job", "7", "null")).refused(422, "invalid-input");
        team.post("/lineage/batch", "{}").refused(422, "invalid-input");
    }

    private static String event(String job, String inputs, String columnLineage) {
        return """
                {'eventType': 'COMPLETE', 'eventTime': '%s', 'run': {'runId': 'd46e465b-d358-4d32-83d4-df660ff614dd'},
                 'job': {'namespace': 'airflow', 'name': '%s'}, 'inputs': [%s],
                 'outputs': [{'namespace': 'bigquery', 'name': 'p.d.out', 'facets': {'columnLineage': %s}}]}
                """.formatted(TestSite.now(), job, inputs, columnLineage);
    }

    /** As dbt and Airflow send it. */
    private String selectListOnly() {
        return "{'fields': {'sum': {'inputFields': [{%s, 'field': 'total', 'transformations': []}]}}, 'dataset': []}"
                .formatted(topic);
    }

    private List<String> readersOf(String field) {
        return orders.owner
                .get("/readers?contract=" + orders.id + "&field=" + field)
                .expect(200)
                .each("/items", "consumer");
    }

    private Key issue(String grant) {
        return TestSite.ADMIN.issue(team.team(), "{'name': 'job', " + grant + "}");
    }

    private Reply gzip(String path, String json) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(json.getBytes(StandardCharsets.UTF_8));
        }
        return team.send("POST", path, packed.toByteArray(), "Content-Encoding", "gzip");
    }

    private Reply readers() {
        return orders.owner.get("/readers?contract=" + orders.id).expect(200);
    }
}
