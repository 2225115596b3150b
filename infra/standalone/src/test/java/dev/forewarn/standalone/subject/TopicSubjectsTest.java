package dev.forewarn.standalone.subject;

import static dev.forewarn.standalone.TestSite.ADMIN;
import static dev.forewarn.standalone.subject.Topic.avro;
import static dev.forewarn.standalone.subject.Topic.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.fixture.testing.Doc;
import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.Reply;
import dev.forewarn.standalone.TestSite;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who has the subjects of a contract's topic, and that each of them meets the gate. */
class TopicSubjectsTest {
    private static final String ORDER = avro("com.acme.Order", "order_id", "note?");

    private final Key owner = TestSite.team("checkout");
    private final Key billing = TestSite.team("billing");
    private final String id = TestSite.unique("orders");
    private final Topic values = subject("value");
    private final Topic keys = subject("key");

    @Test
    void aSettingGivesNoOwnershipAndDoesNotBindTheOwner() {
        values.as(billing).put("/mode/%s", "{'mode': 'READONLY'}").expect(200);

        assertThat(bind(ORDER).each("/warnings", "message")).isEmpty();
        assertThat(owner.get("/subjects/" + values.subject()).at("/contracts/0"))
                .isEqualTo(id);
        values.id(ORDER);
        fails(values.register(avro("com.acme.Order", "order_id")), 40901);
    }

    @Test
    void anExternalTeamHasOnlyWhatItIsGivenOrItsContractsName() {
        Key partner = TestSite.externalTeam("partner");
        Topic given = Topic.fresh(partner);
        fails(given.put("/config/%s", "{'compatibility': 'NONE'}"), 40301);
        fails(given.put("/mode/%s", "{'mode': 'READONLY'}"), 40301);
        fails(given.register(ORDER), 40301);

        ADMIN.put("/subjects/" + given.subject() + "/owner", "{'team': '%s'}", partner)
                .expect(200);
        given.id(ORDER);
        partner.upload("POST", "/contracts?owner=" + partner, file("1.0.0", ORDER))
                .expect(201);
        values.as(partner).id(ORDER);
        keys.as(partner).id("'string'");
    }

    @Test
    void aContractThatCannotBindASubjectSaysSo() {
        values.as(billing).id(ORDER);
        keys.as(billing).id("'string'");
        ADMIN.get("/subjects").expect(200);

        assertThat(bind(ORDER).each("/warnings", "message"))
                .hasSize(2)
                .allMatch(warning -> warning.contains("not enforced"));
        String next = file("1.1.0", avro("com.acme.Order", "order_id", "note?", "coupon?"));
        for (Reply reply : List.of(
                owner.get("/contracts/" + id),
                owner.upload("POST", "/contracts/" + id + "/checks", next),
                owner.upload("POST", "/contracts/" + id + "/proposals", next))) {
            assertThat(reply.at("/warnings")).contains(values.subject(), "not enforced");
        }
    }

    @Test
    void aKeyIsTheOwnersAndChangesOnlyWithNotice() {
        bind(ORDER);
        fails(keys.as(billing).register(avro("Key", "order_id")), 40301);
        keys.id(avro("Key", "order_id", "shop?"));
        keys.id(avro("Key", "order_id", "shop?", "region?"));

        assertThat(fails(keys.register(avro("Key", "order_id")), 40901)).contains("shop", billing + "/invoices");
        assertThat(keys.post("/compatibility/subjects/%s/versions/latest", avro("Key", "order_id"), "")
                        .at("/is_compatible"))
                .isEqualTo("false");
        fails(keys.put("/config/%s", "{'compatibility': 'NONE'}"), 42205);
        fails(keys.delete("/subjects/%s"), 42205);
        assertThat(versions()).containsExactly("1.0.0");

        String retyped = ORDER.replaceFirst("string", "long");
        String proposal = owner.upload("POST", "/contracts/" + id + "/proposals", file("2.0.0", retyped))
                .expect(201)
                .at("/id");
        ADMIN.post("/proposals/" + proposal + "/publish", "{'override': true, 'reason': 'agreed'}")
                .expect(200);
        fails(keys.register(avro("Key", "order_id")), 40901);
        keys.id(avro("Key", "order_id", "shop?", "region?").replaceFirst("string", "long"));
    }

    @Test
    void aKeyThatWasThereBeforeTheContractIsGatedAndMovesWithIt() {
        keys.put("/config/%s", "{'compatibility': 'NONE'}").expect(200);
        keys.id("'string'");
        bind(ORDER);

        fails(keys.register("'long'"), 40901);
        ADMIN.post("/transfers", "{'from': '%s', 'to': '%s', 'contract': '%s'}", owner, billing, id)
                .expect(200);
        fails(keys.as(billing).register("'long'"), 40901);
    }

    @ParameterizedTest
    @ValueSource(strings = {"com.acme.Order", "order"})
    void aRecordsSubjectIsHeldToTheContract(String name) {
        bind(avro(name, "order_id", "note?"));
        Topic records = subject(name);

        fails(records.as(billing).register(avro(name, "order_id", "note?")), 40301);
        assertThat(records.post("/compatibility/subjects/%s/versions", avro(name, "order_id"), "")
                        .at("/is_compatible"))
                .isEqualTo("false");
        assertThat(fails(records.register(avro(name, "order_id")), 40901)).contains("note", billing + "/invoices");
        records.id(avro(name, "order_id", "note?", "coupon?"));
        assertThat(versions()).containsExactly("1.0.0", "1.1.0");
    }

    @Test
    void aRecordThatNoConsumerExpectsIsRefusedAndOneThatWasThereKeepsToItself() {
        Topic refunds = subject("Refund");
        refunds.id(avro("Refund", "refund_id", "why?"));
        bind(ORDER);

        fails(subject("Voucher").register(avro("Voucher", "code")), 40901);
        subject("OrderKey").id(avro("OrderKey", "order_id"));
        fails(refunds.register(avro("Refund", "refund_id")), 40901);
        refunds.id(avro("Refund", "refund_id", "why?", "by?"));
        assertThat(versions()).containsExactly("1.0.0");
    }

    @Test
    void eachRecordOfAUnionHasItsOwnSubject() {
        bind("[" + ORDER + "," + avro("Refund", "refund_id", "why?") + "]");

        fails(subject("Refund").register(avro("Refund", "refund_id")), 40901);
        subject("Refund").id(avro("Refund", "refund_id", "why?"));
    }

    @Test
    void anotherTopicThatStartsWithTheSameNameIsFree() {
        bind(ORDER);

        for (String other : List.of("eu-value", "eu-key", "eu-Refund", "archive")) {
            subject(other).as(billing).id(avro("Refund", "refund_id"));
            assertThat(owner.get("/subjects/" + id + "-" + other).at("/owner")).isEqualTo(billing.team());
        }
    }

    @Test
    void aChangeOfNamingStrategyIsNoWayRoundTheTopicsSchemas() {
        owner.upload("POST", "/contracts", listed()).expect(201);
        values.id(total("'long'"));

        fails(subject("Order").register(total("'int'")), 40901);
        subject("Order").id(total("'long'"));
    }

    @Test
    void aSchemaIsHeldToATypeThatTheContractHasDropped() {
        owner.upload("POST", "/contracts", listed()).expect(201);
        owner.upload(
                        "POST",
                        "/contracts/" + id + "/proposals",
                        listed().version("1.1.0").with("total", ""))
                .expect(201);

        assertThat(fails(values.register(total("'string'")), 40901)).contains("total");
        values.id(total("'long'"));
    }

    @Test
    void aSchemaIsHeldToAllThatItsMajorHasHad() {
        owner.upload("POST", "/contracts", listed().with("total", "")).expect(201);
        String type = "{'type':'enum','name':'T','symbols':[%s]%s}";
        values.id(total(type.formatted("'A'", "")));
        values.id(total(type.formatted("'A'", ",'default':'A'")));

        assertThat(fails(values.register(total(type.formatted("'A','B'", ",'default':'A'"))), 40901))
                .contains("cannot decode");
    }

    private Topic subject(String ending) {
        return new Topic(owner, id + "-" + ending);
    }

    private Doc listed() {
        return Doc.of(id, owner.team())
                .topic(id)
                .without("order_id")
                .without("customer_id")
                .without("country");
    }

    private static String total(String type) {
        return "{'type':'record','name':'Order','fields':[{'name':'total','type':%s}]}".formatted(type);
    }

    private Reply bind(String schema) {
        Reply registered =
                owner.upload("POST", "/contracts", file("1.0.0", schema)).expect(201);
        billing.put("/contracts/%s/subscriptions/%s/invoices".formatted(id, billing), "{'majors': [1]}")
                .expect(200);
        return registered;
    }

    private String file(String version, String schema) {
        return """
                apiVersion: data-contracts/v1
                kind: DataContract
                metadata: {name: %s, version: %s, topic: %s}
                schema: {format: avro, inline: %s}
                """.formatted(id, version, id, schema);
    }

    private List<String> versions() {
        return owner.get("/contracts/" + id + "/versions").each("/items", "version");
    }
}
