package dev.forewarn.console.frame;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.MDC;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Starts each request's {@link Visit}, and gives each answer the headers that confine a browser. */
@Component
class VisitFilter extends OncePerRequestFilter {
    /** The name under which the log lines of a request, here and in the services, have one id. */
    static final String CORRELATION = "correlationId";

    private static final String POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self';"
            + " base-uri 'none'; frame-ancestors 'none'";

    /** In one process, a page waits for API calls that need threads of the same pool. Pages must leave some free. */
    private final Semaphore pages = new Semaphore(64);

    private final Clock clock;

    VisitFilter(Clock clock) {
        this.clock = clock;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        response.setHeader("Content-Security-Policy", POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Referrer-Policy", "same-origin");
        if (!pages.tryAcquire()) {
            response.setStatus(HttpStatus.SERVICE_UNAVAILABLE.value());
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
            response.setContentType(MediaType.TEXT_PLAIN_VALUE);
            response.getWriter().println("The console is busy. Try again in a moment.");
            return;
        }
        String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        response.setHeader("X-Correlation-Id", id);
        MDC.put(CORRELATION, id);
        try {
            request.setAttribute(Visit.ATTRIBUTE, new Visit(request, new Session(request, response), clock.instant()));
            chain.doFilter(request, response);
        } finally {
            MDC.remove(CORRELATION);
            pages.release();
        }
    }
}
