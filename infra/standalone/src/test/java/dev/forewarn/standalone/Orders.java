package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.EventJson;
import dev.forewarn.fixture.testing.Doc;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** A fresh contract with its owner, and the steps of the lifecycle as one call each. */
public final class Orders {
    public final Key owner;
    public final String id;
    public final Doc v1;

    public Orders() {
        this(UnaryOperator.identity());
    }

    public Orders(UnaryOperator<Doc> edit) {
        owner = TestSite.team("checkout");
        id = TestSite.unique("orders");
        v1 = edit.apply(Doc.of(id, owner.team()));
        owner.upload("POST", "/contracts", v1).expect(201);
    }

    /** 2.0.0 on a topic of its own, with {@code customer_id} renamed. */
    public Doc renamed() {
        return v1.renamed();
    }

    /** A new team whose consumer of this name subscribes to v1: to these fields, or to all. */
    public Key subscriber(String consumer, String... fields) {
        Key team = TestSite.team(consumer);
        subscribe(team, consumer, "[1]", fields).expect(200);
        return team;
    }

    public Reply subscribe(Key team, String consumer, String majors, String... fields) {
        return team.put(subscription(team, consumer), "{'majors': %s, 'fields': %s}", majors, quoted(fields));
    }

    public String subscription(Key team, String consumer) {
        return "/contracts/%s/subscriptions/%s/%s".formatted(id, team, consumer);
    }

    public Reply contract() {
        return owner.get("/contracts/" + id).expect(200);
    }

    /** Each major as "number STATE". */
    public List<String> majors() {
        return contract().each("/majors", "major", "state");
    }

    public Reply check(Doc doc, String query) {
        return owner.upload("POST", "/contracts/" + id + "/checks?" + query, doc)
                .expect(200);
    }

    public Reply propose(Doc doc, String query) {
        return owner.upload("POST", "/contracts/" + id + "/proposals?" + query, doc);
    }

    /** Opens a proposal that has to wait, and returns its path. */
    public String open(Doc doc, String query) {
        Reply opened = propose(doc, query).expect(201);
        assertThat(opened.at("/state")).isEqualTo("OPEN");
        return "/proposals/" + opened.at("/id");
    }

    public void publishAtOnce(Doc doc) {
        assertThat(propose(doc, "").expect(201).at("/state")).isEqualTo("PUBLISHED");
    }

    /** Announces the end of v1, and returns the deprecation's path. {@code more} is further JSON fields, each after a comma. */
    public String deprecate(String more) {
        return "/deprecations/" + tryDeprecate(more).expect(201).at("/id");
    }

    public Reply tryDeprecate(String more) {
        return owner.post("/deprecations", "{'contract': '%s', 'major': 1" + more + "}", id);
    }

    /** A team's inbox for this contract. {@code kinds} is a list with commas. */
    public Reply inbox(Key team, String kinds) {
        return team.get("/notices?team=%s&contract=%s&kind=%s".formatted(team, id, kinds))
                .expect(200);
    }

    public List<String> titles(Key team, String kinds) {
        return inbox(team, kinds).each("/items", "title");
    }

    /** Has each team look at its inbox, so that its notices have reached it. */
    public void showNotices(Key... teams) {
        Arrays.stream(teams).forEach(team -> inbox(team, "PROPOSAL,DEPRECATION"));
    }

    /** The path of a team's one notice that is not closed. */
    public String notice(Key team) {
        List<String> open = team.get("/notices?team=%s&contract=%s&state=OPEN,ANSWERED".formatted(team, id))
                .each("/items", "id");
        assertThat(open).hasSize(1);
        return "/notices/" + open.get(0);
    }

    public void answer(Key team, String answer) {
        team.post(notice(team) + "/answers", "{'answer': '%s', 'comment': 'because'}", answer)
                .expect(200);
    }

    /** Reports a read, made now, of these fields or of unknown ones. */
    public Reply read(Key team, String consumer, int major, String... fields) {
        return team.post(
                        "/reads",
                        "{'reads': [{'contract': '%s', 'major': %d, 'consumer': '%s', 'fields': %s}]}",
                        id,
                        major,
                        consumer,
                        quoted(fields))
                .expect(202);
    }

    /** The names of the consumers that remain on a major. */
    public List<String> readers(int major) {
        return owner.get("/readers?contract=%s&major=%d".formatted(id, major))
                .expect(200)
                .each("/items", "consumer");
    }

    public Reply audit(String query) {
        return owner.get("/audit?limit=1000&contract=" + id + "&" + query).expect(200);
    }

    private static String quoted(String... fields) {
        return fields.length == 0 ? "null" : EventJson.MAPPER.writeValueAsString(fields);
    }
}
