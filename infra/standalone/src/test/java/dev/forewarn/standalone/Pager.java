package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** A team's PagerDuty channel. The shared site can reach no endpoint, so this shows what was sent off to it. */
public record Pager(Key team, String channel) {

    public static Pager of(Key team) {
        return new Pager(
                team,
                team.post("/channels", "{'type': 'PAGERDUTY', 'target': '%s'}", "0".repeat(32))
                        .expect(201)
                        .at("/id"));
    }

    /** Expects exactly these actions, and returns their dedup keys. */
    public List<String> expect(String... actions) {
        Reply sent = team.get("/deliveries?channel=" + channel).expect(200);
        assertThat(sent.each("/items", "title"))
                .map(title -> title.startsWith("Resolved: ") ? "resolve" : "trigger")
                .containsExactly(actions);
        return sent.each("/items", "notice");
    }
}
