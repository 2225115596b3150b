package dev.forewarn.console.security;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.servlet.FilterRegistration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRequestHandler;
import org.springframework.security.web.csrf.XorCsrfTokenRequestAttributeHandler;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.ContentSecurityPolicyHeaderWriter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.header.writers.XContentTypeOptionsHeaderWriter;

/**
 * Registers Spring Security's header and CSRF filters. Boot's security starter is not used: the standalone server has
 * the services on the same class path, and the starter would give their API a login and a URL firewall.
 */
@Configuration(proxyBeanMethods = false)
class BrowserSecurityConfiguration {

    @Bean
    @FilterRegistration(order = 1)
    HeaderWriterFilter securityHeaders() {
        HeaderWriterFilter filter = new HeaderWriterFilter(List.of(
                new ContentSecurityPolicyHeaderWriter("default-src 'none'; style-src 'self'; img-src 'self';"
                        + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"),
                new XContentTypeOptionsHeaderWriter(),
                new ReferrerPolicyHeaderWriter(ReferrerPolicy.SAME_ORIGIN)));
        filter.setShouldWriteHeadersEagerly(true);
        return filter;
    }

    /** Runs inside {@code PageContextFilter}, which turns the exception into an error page. */
    @Bean
    @FilterRegistration(order = 3)
    CsrfFilter csrfFilter() {
        CsrfFilter filter = new CsrfFilter(new SessionCsrfTokenRepository());
        filter.setRequestHandler(new SameOriginCsrfTokenHandler());
        filter.setAccessDeniedHandler((request, response, denied) -> {
            throw denied;
        });
        return filter;
    }

    /** Ignores the token of a form that the browser says is from another origin, so that the form is refused. */
    private static final class SameOriginCsrfTokenHandler implements CsrfTokenRequestHandler {
        private final CsrfTokenRequestHandler standard = new XorCsrfTokenRequestAttributeHandler();

        @Override
        public void handle(HttpServletRequest request, HttpServletResponse response, Supplier<CsrfToken> token) {
            standard.handle(request, response, token);
        }

        @Override
        public @Nullable String resolveCsrfTokenValue(HttpServletRequest request, CsrfToken token) {
            String site = request.getHeader("Sec-Fetch-Site");
            return site == null || site.equals("same-origin") ? standard.resolveCsrfTokenValue(request, token) : null;
        }
    }
}
