package dev.forewarn.standalone.subject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.EventJson;
import dev.forewarn.standalone.Key;
import dev.forewarn.standalone.Reply;
import dev.forewarn.standalone.TestSite;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A subject, as one caller of {@code /ccompat} deals with it. In a schema, single quotes stand for double ones. */
public record Topic(Key caller, String subject) {
    public static Topic fresh(Key caller) {
        return new Topic(caller, TestSite.unique("topic") + "-value");
    }

    /** An Avro record of text fields. A name that ends in {@code ?} has a default. */
    public static String avro(String name, String... fields) {
        return Stream.of(fields)
                .map(field -> "{'name':'%s','type':'string'%s}"
                        .formatted(field.replace("?", ""), field.endsWith("?") ? ",'default':''" : ""))
                .collect(Collectors.joining(
                        ",", "{'type':'record','name':'%s','fields':[".formatted(name.replace('-', '_')), "]}"))
                .replace('\'', '"');
    }

    /** A schema that no other subject has. */
    public String own(String... fields) {
        return avro(subject.replaceAll("\\W", "_"), fields);
    }

    public Topic as(Key other) {
        return new Topic(other, subject);
    }

    /** @param more further fields of the body, as JSON, each after a comma */
    public Reply register(String schema, String more) {
        return post("/subjects/%s/versions", schema, more);
    }

    public Reply register(String schema) {
        return register(schema, "");
    }

    public int id(String schema) {
        return Integer.parseInt(register(schema).expect(200).at("/id"));
    }

    public Reply post(String path, String schema, String more) {
        String text = EventJson.MAPPER.writeValueAsString(schema.replace('\'', '"'));
        return send("POST", path, "{\"schema\":" + text + more.replace('\'', '"') + "}");
    }

    public Reply get(String path) {
        return send("GET", path, "");
    }

    public Reply put(String path, String json) {
        return send("PUT", path, json.replace('\'', '"'));
    }

    public Reply delete(String path) {
        return send("DELETE", path, "");
    }

    /** In the path, {@code %s} stands for the subject. */
    public Reply send(String method, String path, String body) {
        String encoded = URLEncoder.encode(subject, StandardCharsets.UTF_8).replace("+", "%20");
        return caller.send(
                method,
                "//ccompat" + path.replace("%s", encoded),
                body.getBytes(StandardCharsets.UTF_8),
                "Content-Type",
                "application/vnd.schemaregistry.v1+json");
    }

    /** Returns the message of an error with this code, and the status that goes with it. */
    public static String fails(Reply reply, int code) {
        assertThat(reply.expect(code < 1000 ? code : code / 100).at("/error_code"))
                .as(reply.body())
                .isEqualTo(Integer.toString(code));
        return reply.at("/message");
    }
}
