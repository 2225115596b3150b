package dev.forewarn.registry.subject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.events.EventJson;
import dev.forewarn.fixture.testing.ApiUser;
import dev.forewarn.fixture.testing.Response;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.http.ResponseEntity;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

/** One caller of {@code /ccompat}, about one subject. In JSON, single quotes stand for double ones. */
record SubjectClient(Filter api, ApiUser caller, String subject) {
    /** An Avro record of text fields. A name that ends in {@code ?} has a default. */
    static String avro(String... fields) {
        return Stream.of(fields)
                .map(field -> "{'name':'%s','type':'string'%s}"
                        .formatted(field.replace("?", ""), field.endsWith("?") ? ",'default':''" : ""))
                .collect(Collectors.joining(",", "{'type':'record','name':'Order','fields':[", "]}"))
                .replace('\'', '"');
    }

    /** Returns the message of an error with this code, and the status that goes with it. */
    static String fails(Response reply, int code) {
        assertThat(reply.expect(code / 100).at("/error_code")).as(reply.body()).isEqualTo(Integer.toString(code));
        return reply.at("/message");
    }

    SubjectClient as(ApiUser other) {
        return new SubjectClient(api, other, subject);
    }

    SubjectClient about(String other) {
        return new SubjectClient(api, caller, other);
    }

    /** @param more further fields of the body, each after a comma */
    Response register(String schema, String more) {
        return post("/subjects/%s/versions", schema, more);
    }

    Response register(String schema) {
        return register(schema, "");
    }

    int id(String schema) {
        return Integer.parseInt(register(schema).expect(200).at("/id"));
    }

    Response post(String path, String schema, String more) {
        String text = EventJson.MAPPER.writeValueAsString(schema.replace('\'', '"'));
        return send("POST", path, "{\"schema\":" + text + more.replace('\'', '"') + "}", "test");
    }

    Response get(String path) {
        return send("GET", path, "", "test");
    }

    Response put(String path, String json) {
        return send("PUT", path, json.replace('\'', '"'), "test");
    }

    Response delete(String path) {
        return send("DELETE", path, "", "test");
    }

    /** In the path, {@code %s} stands for the subject. */
    Response send(String method, String path, String body, String userAgent) {
        String[] parts = path.replace("%s", subject).split("\\?");
        MockHttpServletRequest request = new MockHttpServletRequest(method, "/ccompat" + parts[0]);
        if (parts.length > 1) {
            request.setQueryString(parts[1]);
            request.setParameter(parts[1].split("=")[0], parts[1].split("=")[1]);
        }
        request.addHeader("Authorization", "Bearer " + EventJson.MAPPER.writeValueAsString(caller.identity()));
        request.addHeader("User-Agent", userAgent);
        request.setContent(body.getBytes(StandardCharsets.UTF_8));
        MockHttpServletResponse response = new MockHttpServletResponse();
        try {
            api.doFilter(request, response, new MockFilterChain());
        } catch (IOException | ServletException e) {
            throw new AssertionError(e);
        }
        return new Response(
                method + " " + path,
                ResponseEntity.status(response.getStatus()).body(response.getContentAsByteArray()));
    }
}
