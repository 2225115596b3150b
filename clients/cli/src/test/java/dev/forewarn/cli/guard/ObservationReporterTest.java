package dev.forewarn.cli.guard;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Forewarn;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Limits;
import dev.forewarn.engine.read.Supplied;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ObservationReporterTest {

    private final List<JsonNode> posted = new CopyOnWriteArrayList<>();
    private final AtomicInteger status = new AtomicInteger(202);

    @Test
    void countsOutliveAnOutageAndAReportOfUnknownOutcomeKeepsItsId() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                posted.add(
                        JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes()));
                exchange.sendResponseHeaders(status.get(), 2);
                exchange.getResponseBody().write("{}".getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
        StringWriter remarks = new StringWriter();
        RecordValidator rules = new RuleOptions()
                .compile(
                        "parcels",
                        new ContractReader(Limits.DEFAULTS)
                                .read(
                                        Bundle.of(
                                                "a.json",
                                                "{\"type\": \"object\", \"properties\": {\"id\": {\"type\": \"integer\"}}}"),
                                        new Supplied(null, null, "1.0.0"))
                                .contracts()
                                .get(0),
                        Set.of());
        ObservationReporter reporter = new ObservationReporter(
                Forewarn.at(URI.create("http://127.0.0.1:" + server.getAddress().getPort()), "key")
                        .health(),
                rules,
                () -> rules,
                Duration.ofDays(1),
                true,
                new ResponsePrinter(Output.of(new CommandLine(CommandLine.Model.CommandSpec.create())
                        .setErr(new PrintWriter(remarks))
                        .getCommandSpec())));
        try {
            reporter.start();
            status.set(502);
            reporter.add(countsOf(rules, "{\"id\": \"a secret\"}", "{\"id\": 1}"));
            assertThat(posted)
                    .as("the first rejection is sent before the offsets are committed")
                    .hasSize(2);
            reporter.add(countsOf(rules, "a secret", "{\"id\": 2}", "{\"id\": 3}"));
            status.set(202);
            assertThat(reporter.finish()).isTrue();
        } finally {
            server.stop(0);
        }

        assertThat(posted)
                .map(report -> report.get("records") + "/" + report.get("rejected"))
                .containsExactly("0/0", "2/1", "2/1", "3/1");
        assertThat(posted.get(2).get("id"))
                .isEqualTo(posted.get(1).get("id"))
                .isNotEqualTo(posted.get(3).get("id"));
        assertThat(posted.toString()).doesNotContain("secret");
        assertThat(remarks.toString()).contains("Counts are kept", "Reports arrive again");
    }

    private static RecordCounts countsOf(RecordValidator rules, String... values) {
        RecordCounts counts = new RecordCounts();
        for (String value : values) {
            counts.add(
                    rules.validator().checkJson(value.getBytes(StandardCharsets.UTF_8), Instant.EPOCH), Instant.EPOCH);
        }
        return counts;
    }
}
