package dev.forewarn.standalone.subject;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.subject.Topic.fails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.Reply;
import dev.forewarn.standalone.TestSite;
import org.junit.jupiter.api.Test;

/** What fetching a schema with a real key does. The gate itself is tested in the registry. */
class SchemaFetchTest {
    private final Key owner = TestSite.team("checkout");
    private final Key billing = TestSite.team("billing");
    private final String id = TestSite.unique("orders");
    private final Topic topic = new Topic(owner, id + "-value");
    private final String first = topic.own("order_id", "customer_id?", "note?");
    private final String withoutCustomer = topic.own("order_id", "note?");

    @Test
    void aFetchWithAConsumersKeyAddsAReaderAndSilenceTakesNoneAway() {
        bind();
        String byId = "/schemas/ids/" + topic.id(first);
        Key search = TestSite.team("search");
        Topic indexer = topic.as(search.issue(search.team(), "{'name': 'k', 'consumer': 'indexer', 'readOnly': true}"));
        topic.as(search).get(byId).expect(200);
        topic.as(search.issue(search.team(), "{'name': 'k', 'consumer': 'trial', 'production': false}"))
                .get(byId)
                .expect(200);

        indexer.get(byId).expect(200);
        await().until(() -> topic.post("/compatibility/subjects/%s/versions?verbose=true", withoutCustomer, "")
                .body()
                .contains("/indexer"));
        indexer.get("/subjects/%s/versions/latest").expect(200);

        Reply readers = owner.get("/readers?contract=" + id);
        assertThat(readers.each("/items", "consumer", "sources/0"))
                .containsExactlyInAnyOrder("invoices null", "indexer schema-registry");
        assertThat(readers.each("/sources", "name", "expected")).contains("schema-registry false");
        assertThat(owner.get("/audit?type=SchemaFetched&contract=" + id).each("/items", "data/major"))
                .containsExactly("1");
        TestSite.advanceDays(2);
        assertThat(fails(topic.register(withoutCustomer), 40901)).contains(search + "/indexer");
        indexer.get(byId).expect(200);
        assertThat(owner.get("/audit?type=SchemaFetched&contract=" + id).each("/items"))
                .hasSize(2);
    }

    @Test
    void anExternalSubscriberCanFetchWhatItReads() {
        bind();
        String byId = "/schemas/ids/" + topic.id(first);
        Key partner = TestSite.externalTeam("partner");
        fails(topic.as(partner).get(byId), 40403);

        ADMIN.put("/contracts/%s/subscriptions/%s/feed".formatted(id, partner), "{'majors': [1]}")
                .expect(200);

        topic.as(partner).get(byId).expect(200);
    }

    private void bind() {
        owner.upload("POST", "/contracts", file()).expect(201);
        billing.put(
                        "/contracts/%s/subscriptions/%s/invoices".formatted(id, billing),
                        "{'majors': [1], 'fields': ['customer_id']}")
                .expect(200);
    }

    private String file() {
        return """
                apiVersion: data-contracts/v1
                kind: DataContract
                metadata: {name: %s, version: 1.0.0, owner: %s, topic: %s}
                schema: {format: avro, inline: %s}
                quality_rules: [{field: order_id, rule: not_null, severity: critical}]
                """.formatted(id, owner, id, first);
    }
}
