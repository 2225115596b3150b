package dev.forewarn.standalone.subject;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.subject.Topic.fails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.forewarn.standalone.Doc;
import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.Reply;
import dev.forewarn.standalone.TestSite;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A schema that is registered on a contract's subject is a proposal. */
class SubjectGateTest {
    private final Key owner = TestSite.team("checkout");
    private final Key billing = TestSite.team("billing");
    private final String id = TestSite.unique("orders");
    private final Topic topic = new Topic(owner, id + "-value");
    private final String first = topic.own("order_id", "customer_id?", "note?");
    private final String withoutCustomer = topic.own("order_id", "note?");

    @Test
    void aDroppedFieldIsRefusedThoughBackwardAllowsItAndPassesOnceItsProposalIsPublished() {
        int old = topic.id(first);
        assertThat(compatible(withoutCustomer)).isTrue();
        bind("");
        subscribe(TestSite.team("search"), "index", "note");

        assertThat(compatible(withoutCustomer)).isFalse();
        assertThat(fails(topic.register(withoutCustomer), 40901))
                .contains("customer_id", billing + "/invoices", "2.0.0", "forewarn propose")
                .doesNotContain("/index");
        fails(topic.register(withoutCustomer), 40901);
        assertThat(owner.get("/audit?type=ChangeRefused&contract=" + id).each("/items", "ref"))
                .containsExactly("subject:" + topic.subject());

        String proposal = propose("2.0.0", id, withoutCustomer).at("/id");
        assertThat(fails(topic.register(withoutCustomer), 40901)).contains("forewarn status " + proposal);
        assertThat(topic.id(first)).isEqualTo(old);
        billing.get("/notices").expect(200);
        TestSite.advanceDays(14);
        owner.post("/proposals/" + proposal + "/publish", "{}").expect(200);

        assertThat(topic.register(withoutCustomer).expect(200).at("/version")).isEqualTo("2");
        assertThat(fails(topic.register(first), 40901)).contains("v1 is retired");
        topic.delete("/subjects/%s/versions/1").expect(200);
        fails(topic.register(first), 40901);
        topic.get("/schemas/ids/" + old).expect(200);
        assertThat(versions()).containsExactly("1.0.0", "2.0.0");
    }

    @Test
    void aSafeChangeIsPublishedAsTheNextMinorWithTheRestOfTheContractKept() {
        bind("");
        topic.id(first);
        topic.id(topic.own("order_id", "customer_id?", "note?", "coupon?"));

        assertThat(versions()).containsExactly("1.0.0", "1.1.0");
        Reply published = owner.get("/contracts/" + id + "/versions/1.1.0");
        assertThat(published.each("/models/0/fields", "path")).contains(id + ".coupon");
        assertThat(owner.get("/contracts/" + id + "/versions/1.1.0/source").body())
                .contains("version: 1.1.0", "not_null", "topic: " + id);
        assertThat(topic.register(first).at("/version")).isEqualTo("1");
    }

    @Test
    void aParallelMajorHasItsOwnSubjectAndTheOldOneClosesWithItsMajor() {
        bind("");
        topic.id(first);
        billing.delete("/contracts/%s/subscriptions/%s/invoices".formatted(id, billing))
                .expect(204);
        assertThat(propose("2.0.0", id + ".v2", withoutCustomer).at("/state")).isEqualTo("PUBLISHED");
        Topic next = new Topic(owner, id + ".v2-value");

        next.id(withoutCustomer);
        fails(topic.register(withoutCustomer), 40901);
        topic.id(first);

        TestSite.advanceDays(14);
        owner.post("/deprecations/" + owner.get("/deprecations?contract=" + id).at("/items/0/id") + "/retire", "{}")
                .expect(200);
        TestSite.logHeads();
        assertThat(fails(topic.register(first), 40901)).contains("retired", next.subject());
    }

    @Test
    void deletingALevelAnImportAndDroppingTheTopicAreNoWayRound() {
        topic.put("/config/%s", "{'compatibility': 'NONE'}").expect(200);
        int old = topic.id(first);
        bind(", compatibility: FULL");

        for (Topic caller : List.of(topic, topic.as(ADMIN))) {
            fails(caller.delete("/subjects/%s"), 42205);
            fails(caller.delete("/subjects/%s/versions/1"), 42205);
            fails(caller.put("/config/%s", "{'compatibility': 'NONE'}"), 42205);
            fails(caller.put("/config/%s", "{'compatibilityGroup': 'line'}"), 42205);
            assertThat(caller.put("/config/%s", "{'compatibility': 'BACKWARD'}").at("/compatibility"))
                    .isEqualTo("FULL");
            caller.put("/mode/%s?force=true", "{'mode': 'IMPORT'}").expect(200);
            fails(caller.register(withoutCustomer, ",'version':2,'id':" + (old + 900)), 40901);
            caller.delete("/mode/%s").expect(200);
        }
        assertThat(topic.get("/config/%s").at("/compatibilityLevel")).isEqualTo("FULL");
        fails(
                owner.send(
                        "GET",
                        "//ccompat/config/" + topic.subject(),
                        new byte[0],
                        "User-Agent",
                        "@kafkajs/confluent-schema-registry"),
                40408);

        owner.upload(
                        "POST",
                        "/contracts/" + id + "/proposals",
                        file("1.1.0", id, first, ", compatibility: FULL").replace(", topic: " + id, ""))
                .expect(201);
        fails(topic.register(withoutCustomer), 40901);
    }

    @Test
    void anAdminImportsHistoryBelowTheLatestAndAProducerThatPostsItMeetsTheGate() {
        bind("");
        int free = Topic.fresh(owner).id(topic.own("z")) + 300;
        Topic admin = topic.as(ADMIN);
        admin.put("/mode/%s", "{'mode': 'IMPORT'}").expect(200);
        admin.register(first, ",'version':2,'id':" + free).expect(200);

        fails(topic.register(withoutCustomer, ",'version':1,'id':" + (free - 1)), 40901);
        fails(topic.register(withoutCustomer, ",'deleted':true,'version':3,'id':" + (free + 1)), 40901);
        fails(topic.register(first, ",'version':3,'id':" + Integer.MAX_VALUE), 40301);
        admin.register(withoutCustomer, ",'version':1,'id':" + (free - 1)).expect(200);
        admin.delete("/mode/%s").expect(200);

        fails(topic.register(withoutCustomer), 40901);
        assertThat(topic.id(first)).isEqualTo(free);
    }

    @Test
    void aContractThatListsItsFieldsIsHeldAgainstTheSchemaAndGrowsWithIt() {
        String schema =
                "{'type':'record','name':'R%s','fields':[{'name':'order_id','type':'string'},{'name':'customer_id','type':'string','default':''},{'name':'total','type':'long'},{'name':'country','type':['null','string'],'default':null},{'name':'unlisted','type':'string'}%%s]}"
                        .formatted(id.replace('-', '_'));
        topic.id(schema.formatted(""));
        Doc doc = Doc.of(id, owner.team()).topic(id);
        owner.upload("POST", "/contracts", doc).expect(201);
        subscribe(billing, "invoices", "customer_id");
        String dropped = schema.formatted("").replace("{'name':'customer_id','type':'string','default':''},", "");

        assertThat(fails(topic.register(dropped), 40901)).contains("customer_id", billing + "/invoices");
        assertThat(fails(topic.register(schema.formatted("").replace("'long'", "'double'")), 40901))
                .contains("total");
        topic.id(schema.formatted(",{'name':'coupon','type':['null','string'],'default':null}"));
        assertThat(owner.get("/contracts/" + id + "/versions/1.1.0").each("/models/0/fields", "path"))
                .containsExactly(
                        "orders.order_id", "orders.customer_id", "orders.total", "orders.country", "orders.coupon");

        String proposal = owner.upload(
                        "POST",
                        "/contracts/" + id + "/proposals",
                        doc.version("2.0.0").without("customer_id"))
                .expect(201)
                .at("/id");
        billing.get("/notices").expect(200);
        TestSite.advanceDays(14);
        owner.post("/proposals/" + proposal + "/publish", "{}").expect(200);
        topic.id(dropped);
        assertThat(fails(topic.register(schema.formatted("")), 40901)).contains("v1 is retired");
        assertThat(versions()).containsExactly("1.0.0", "1.1.0", "2.0.0");
    }

    @Test
    void aNewMajorsFirstSchemaMayBreakOnlyWhatItsProposalAnnounced() {
        Doc doc = Doc.of(id, owner.team()).topic(id);
        owner.upload("POST", "/contracts", doc).expect(201);
        subscribe(billing, "invoices", "country");
        String proto = ",'schemaType':'PROTOBUF'";
        String file =
                "syntax='proto3'; message Key { string k = 1; } message Order { string order_id = %d; string customer_id = 2; %s string country = %d; }";
        topic.register(file.formatted(1, "int64 total = 3;", 4), proto).expect(200);

        owner.upload(
                        "POST",
                        "/contracts/" + id + "/proposals",
                        doc.version("2.0.0").without("total"))
                .expect(201);

        assertThat(fails(topic.register(file.formatted(4, "", 1), proto), 40901))
                .contains(billing + "/invoices");
        topic.register(file.formatted(1, "", 4), proto).expect(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        number | ['int','double'] | true
        number | ['int','string'] | false
        integer | {'type':'long','logicalType':'timestamp-millis'} | true
        string | 'bytes' | true
        string | 'int' | false
        object | {'type':'map','values':'int'} | true
        object, properties: [{name: email, logicalType: string}] | {'type':'map','values':'int'} | false
        """)
    void aListedTypeIsHeldToWhatCanCarryIt(String listed, String avro, boolean fits) {
        owner.upload(
                        "POST",
                        "/contracts",
                        Doc.of(id, owner.team())
                                .topic(id)
                                .without("order_id")
                                .without("customer_id")
                                .without("country")
                                .with("total", "logicalType: " + listed))
                .expect(201);

        assertThat(compatible("{'type':'record','name':'R','fields':[{'name':'total','type':%s}]}".formatted(avro)))
                .isEqualTo(fits);
    }

    @Test
    void neitherASecondModelOnTheTopicNorADeletedSchemaLetsAnyFirstSchemaPass() {
        topic.id(topic.own("junk"));
        topic.delete("/subjects/%s").expect(200);
        String second =
                "  - {name: refunds, physicalType: topic, physicalName: %s, properties: [{name: refund_id, logicalType: string}]}\n"
                        .formatted(id);
        owner.upload("POST", "/contracts", Doc.of(id, owner.team()).topic(id) + second)
                .expect(201);

        fails(topic.register(topic.own("junk", "more?")), 40901);
        topic.id(topic.own("refund_id"));
    }

    @Test
    void aContractCannotTakeAnotherTeamsSubjectUntilAnAdminGivesIt() {
        Topic theirs = topic.as(TestSite.team("squatter"));
        theirs.id(first);
        bind("");

        assertThat(owner.get("/subjects/" + topic.subject()).at("/unbound/0")).isEqualTo(id);
        fails(topic.register(withoutCustomer), 40301);
        ADMIN.put("/subjects/" + topic.subject() + "/owner", "{'team': '%s'}", owner)
                .expect(200);
        fails(topic.register(withoutCustomer), 40901);
        ADMIN.put("/subjects/" + topic.subject() + "/owner", "{'team': '%s'}", billing)
                .refused(409, "reason-required");

        ADMIN.post("/transfers", "{'from': '%s', 'to': '%s', 'contract': '%s'}", owner, billing, id)
                .expect(200);
        fails(topic.as(billing).register(withoutCustomer), 40901);
        assertThat(owner.get("/subjects?contract=" + id).each("/items", "owner", "contracts/0"))
                .containsExactly(billing + " " + id);
    }

    @Test
    void aFetchWithAConsumersKeyAddsAReaderAndSilenceTakesNoneAway() {
        bind("");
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
        bind("");
        String byId = "/schemas/ids/" + topic.id(first);
        Key partner = TestSite.externalTeam("partner");
        fails(topic.as(partner).get(byId), 40403);

        ADMIN.put("/contracts/%s/subscriptions/%s/feed".formatted(id, partner), "{'majors': [1]}")
                .expect(200);

        topic.as(partner).get(byId).expect(200);
    }

    private void bind(String terms) {
        owner.upload("POST", "/contracts", file("1.0.0", id, first, terms)).expect(201);
        subscribe(billing, "invoices", "customer_id");
    }

    private void subscribe(Key team, String consumer, String field) {
        team.put(
                        "/contracts/%s/subscriptions/%s/%s".formatted(id, team, consumer),
                        "{'majors': [1], 'fields': ['%s']}",
                        field)
                .expect(200);
    }

    private Reply propose(String version, String at, String schema) {
        return owner.upload("POST", "/contracts/" + id + "/proposals", file(version, at, schema, ""))
                .expect(201);
    }

    private String file(String version, String at, String schema, String terms) {
        return """
                apiVersion: data-contracts/v1
                kind: DataContract
                metadata: {name: %s, version: %s, owner: %s, topic: %s}
                schema: {format: avro%s, inline: %s}
                quality_rules: [{field: order_id, rule: not_null, severity: critical}]
                """.formatted(id, version, owner, at, terms, schema);
    }

    private boolean compatible(String schema) {
        return topic.post("/compatibility/subjects/%s/versions/latest", schema, "")
                .json()
                .get("is_compatible")
                .asBoolean();
    }

    private List<String> versions() {
        return owner.get("/contracts/" + id + "/versions").each("/items", "version");
    }
}
