package dev.forewarn.standalone;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.Wording;
import dev.forewarn.platform.view.RealTimeWait;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/**
 * Lets the requests under way finish before any service stops, and answers later ones with a 503. The console's
 * requests are drained first, because each needs the API until it is done.
 */
final class GracefulShutdown extends ValveBase {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final String STOPPING = """
            {"type": "urn:forewarn:problem:stopping", "status": 503, "code": "stopping", "detail": "Forewarn is stopping. Try again."}
            """;

    private final Lane pages = new Lane();
    private final Lane calls = new Lane();

    private static final class Lane {
        private final AtomicInteger underWay = new AtomicInteger();
        private volatile boolean shut;

        void drain() {
            shut = true;
            if (!RealTimeWait.await(TIMEOUT, () -> underWay.get() == 0)) {
                LoggerFactory.getLogger(GracefulShutdown.class)
                        .warn("Stopping with {} under way", Wording.count(underWay.get(), "request"));
            }
        }
    }

    GracefulShutdown() {
        super(true);
    }

    void await() {
        pages.drain();
        calls.drain();
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        Lane lane =
                ServiceRoutingValve.isConsoles(requireNonNullElse(request.getDecodedRequestURI(), "")) ? pages : calls;
        lane.underWay.incrementAndGet();
        try {
            if (lane.shut) {
                refuse(response);
            } else {
                getNext().invoke(request, response);
            }
        } finally {
            lane.underWay.decrementAndGet();
        }
    }

    private static void refuse(Response response) throws IOException {
        response.setStatus(HttpStatus.SERVICE_UNAVAILABLE.value());
        response.setHeader(HttpHeaders.RETRY_AFTER, "2");
        response.setHeader(HttpHeaders.CONNECTION, "close");
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.getOutputStream().write(STOPPING.getBytes(StandardCharsets.UTF_8));
    }
}
