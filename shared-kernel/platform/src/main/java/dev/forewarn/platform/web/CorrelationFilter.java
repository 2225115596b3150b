package dev.forewarn.platform.web;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.platform.log.Correlation;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives each request a correlation id: the caller's, its proxy's, its trace's, or a new one. The answer repeats it. */
final class CorrelationFilter extends OncePerRequestFilter {
    private static final Pattern TRACE_PARENT = Pattern.compile("[0-9a-f]{2}-([0-9a-f]{32})-.*");

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try (Correlation.Scope scope = Correlation.enter(given(request))) {
            response.setHeader(Correlation.HEADER, scope.id());
            chain.doFilter(request, response);
        }
    }

    private static @Nullable String given(HttpServletRequest request) {
        String own = request.getHeader(Correlation.HEADER);
        if (own != null) {
            return own;
        }
        Matcher trace = TRACE_PARENT.matcher(requireNonNullElse(request.getHeader("traceparent"), ""));
        return trace.matches() ? trace.group(1) : request.getHeader("X-Request-Id");
    }
}
