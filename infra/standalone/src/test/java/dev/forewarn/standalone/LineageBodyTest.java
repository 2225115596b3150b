package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Compressed and unusable bodies. What an event means is tested in the migration service. */
class LineageBodyTest {

    private final Orders orders = new Orders();
    private final Key team = TestSite.team("analytics");
    private final String topic = "'namespace': 'kafka://broker:9092', 'name': '%s.v1'".formatted(orders.id);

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
