package dev.forewarn.registry.ccompat;

import dev.forewarn.events.EventJson;
import dev.forewarn.registry.subject.FetchRecorder;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A successful response of the Confluent API, ready to be sent.
 *
 * @param fetched the schema that it hands out, which counts as a read
 * @param reuse how long the response may be cached
 */
@SuppressWarnings("ArrayRecordComponent") // Responses are never compared.
record ConfluentResponse(byte[] body, FetchRecorder.@Nullable Fetched fetched, Reuse reuse) {
    static final String TYPE = "application/vnd.schemaregistry.v1+json";

    enum Reuse {
        NEVER,
        UNTIL_PURGED,
        UNTIL_SUBJECTS_CHANGE,
        UNTIL_BINDINGS_CHANGE
    }

    static ConfluentResponse of(Object value) {
        return text(EventJson.MAPPER.writeValueAsString(value));
    }

    static ConfluentResponse text(String text) {
        return new ConfluentResponse(text.getBytes(StandardCharsets.UTF_8), null, Reuse.NEVER);
    }

    ConfluentResponse fetching(int id, @Nullable String subject) {
        return new ConfluentResponse(body, new FetchRecorder.Fetched(id, subject), reuse);
    }

    ConfluentResponse reused(Reuse until) {
        return new ConfluentResponse(body, fetched, until);
    }

    static void send(HttpServletResponse response, int status, byte[] body) throws IOException {
        response.setStatus(status);
        response.setContentType(TYPE);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }
}
