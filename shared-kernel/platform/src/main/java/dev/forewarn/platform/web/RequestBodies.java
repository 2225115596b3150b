package dev.forewarn.platform.web;

import dev.forewarn.lifecycle.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.util.unit.DataSize;

/** Reads the body of a request, up to the site's limit. */
public final class RequestBodies {
    private RequestBodies() {}

    public static byte[] read(HttpServletRequest request, DataSize maxBody) throws IOException {
        int most = Math.toIntExact(maxBody.toBytes());
        if (request.getContentLengthLong() <= most) {
            byte[] body = request.getInputStream().readNBytes(most + 1);
            if (body.length <= most) {
                return body;
            }
        }
        throw Refusal.of(
                        Refusal.Kind.TOO_LARGE,
                        "body-too-large",
                        "The body is over the limit of %d bytes (forewarn.max-body). Send less at a time."
                                .formatted(most))
                .with("limit", most);
    }
}
