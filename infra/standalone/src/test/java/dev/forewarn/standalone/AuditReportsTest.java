package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.client.Audit;
import dev.forewarn.client.Forewarn;
import dev.forewarn.events.EventJson;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The rejection log, a proposal's report, and exports. */
class AuditReportsTest {
    private final Orders orders = new Orders();
    private final Key billing = orders.subscriber("invoices");
    private final Audit audit =
            Forewarn.at(orders.owner.site(), orders.owner.secret()).audit();
    private final Audit.Query all = Audit.Query.of(orders.id);

    @Test
    void theRejectionLogHasEachRefusalAndNothingElse() {
        orders.propose(orders.renamed().version("1.1.0"), "");
        orders.owner.post(orders.open(orders.renamed(), "") + "/publish", "{}").expect(409);

        assertThat(audit.rejections(all)).map(Audit.Entry::type).containsExactly("ChangeRefused", "PublicationRefused");
        assertThat(orders.owner.get("/audit/rejections?type=ProposalOpened").each("/items", "id"))
                .isEmpty();
    }

    @Test
    void aReportHasAllThatHappenedToAProposal() {
        String path = orders.open(orders.renamed(), "");
        String id = path.substring("/proposals/".length());
        assertThat(audit.proposal(id).state()).isEqualTo("OPEN");
        orders.answer(billing, "READY");
        orders.owner.post(path + "/publish", "{}").expect(200);

        Audit.Report report = audit.proposal(id);
        assertThat(report.state() + " " + report.version()).isEqualTo("PUBLISHED 2.0.0");
        assertThat(report.entries())
                .map(Audit.Entry::type)
                .contains("ProposalOpened", "NoticeServed", "NoticeAnswered", "ProposalPublished", "VersionPublished");
        assertThat(report.deliveries())
                .map(one -> one.team() + " " + one.kind())
                .contains(billing + " PROPOSAL");
        TestSite.externalTeam("partner").get("/audit" + path).refused(404, "proposal-not-found");
    }

    @Test
    void anExportHasEveryEntryAndNoFormula() throws IOException {
        orders.open(orders.renamed(), "");
        List<String> comments = List.of("=SUM(A1:A9)", "+1", "-1", "@here", "＝1", "a \"b\",\r\n=c <b>");
        for (String comment : comments) {
            billing.post(
                            orders.notice(billing) + "/answers",
                            "{'answer': 'ACKNOWLEDGED', 'comment': %s}",
                            EventJson.MAPPER.writeValueAsString(comment))
                    .expect(200);
        }
        List<String> ids = audit.list(all).map(Audit.Entry::id).toList();

        List<CSVRecord> rows = CSVFormat.RFC4180
                .builder()
                .setHeader()
                .get()
                .parse(new StringReader(export(Audit.Format.CSV)))
                .getRecords();
        assertThat(rows).map(row -> row.get("id")).isEqualTo(ids);
        assertThat(rows)
                .filteredOn(row -> row.get("type").equals("NoticeAnswered"))
                .map(row -> row.get("reason"))
                .containsExactly("'=SUM(A1:A9)", "'+1", "'-1", "'@here", "'＝1", comments.get(5));

        List<JsonNode> lines = export(Audit.Format.JSONL)
                .lines()
                .map(EventJson.MAPPER::readTree)
                .toList();
        assertThat(lines).map(line -> line.get("id").asString()).isEqualTo(ids);
        assertThat(lines).map(line -> line.path("reason").asString("")).containsAll(comments);
        orders.owner.get("/audit/export?format=xls").refused(422, "unknown-format");
        assertThat(TestSite.externalTeam("partner")
                        .get("/audit/export?format=jsonl")
                        .expect(200)
                        .body())
                .isEmpty();
    }

    private String export(Audit.Format format) {
        return new String(audit.export(all, format), StandardCharsets.UTF_8);
    }
}
