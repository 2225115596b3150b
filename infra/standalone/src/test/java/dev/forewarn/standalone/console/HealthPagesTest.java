package dev.forewarn.standalone.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.standalone.Promising;
import dev.forewarn.standalone.TestSite;
import java.time.Duration;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class HealthPagesTest {

    @Test
    void thePageChartsWhatWasObservedAndKeepsARulesTextAsText() {
        Promising feed = new Promising("latency: 90 minutes", "volume: at most 4000 per hour", "availability: often");
        Visitor visitor = Visitor.with(feed.owner);
        String path = "/ui/contracts/" + feed.id + "/health";
        assertThat(visitor.open(path).text())
                .contains(
                        "Not monitored",
                        "Promised: no older than 90 minutes",
                        "The availability often is not understood")
                .doesNotContain("Healthy");

        feed.observe(
                "'records': 3000, 'violations': [{'rule': '<script>x</script>', 'severity': 'WARNING', 'count': 7}]");
        TestSite.advance(Duration.ofHours(1));
        feed.observe("'records': 1000, 'violations': [%s]", Promising.broken("total", "CRITICAL", 1));
        Document page = visitor.open(path);

        assertThat(page.select(".banner.bad").text()).contains("critical violations in 1 of 1,000 records");
        assertThat(page.select("[aria-label=Violations] tbody tr").eachText())
                .containsExactly("Critical total must be right 1", "Warning The whole record <script>x</script> 7");
        assertThat(page.select("script")).isEmpty();
        // The scale ends at the promised 4,000, which is 132 high.
        assertThat(page.select("[aria-label=Records by hour] rect").eachAttr("height"))
                .containsExactly("99", "33", "2");
        assertThat(page.select("[aria-label=Availability by day] title").eachText())
                .isNotEmpty()
                .allMatch(day -> day.endsWith("100%"));
        assertThat(visitor.open("/ui/health")
                        .select("tr:contains(" + feed.id + ")")
                        .text())
                .contains("Failing", "Still open");
        String alert = feed.orders.inbox(feed.owner, "ALERT").at("/items/0/id");
        assertThat(visitor.open("/ui/notices/" + alert)
                        .select("a:contains(See the incident)")
                        .attr("href"))
                .isEqualTo(path + "#" + page.select("#incidents tbody tr").attr("id"));
    }
}
