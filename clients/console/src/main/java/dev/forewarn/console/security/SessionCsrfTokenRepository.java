package dev.forewarn.console.security;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.token.Sha512DigestUtils;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRepository;
import org.springframework.security.web.csrf.DefaultCsrfToken;

/**
 * Keeps the CSRF token in a cookie until the user signs in, and then derives it from the session's secret. A cookie
 * alone would be weaker, because a site on a sibling domain or another port can set it to a value that it knows.
 */
final class SessionCsrfTokenRepository implements CsrfTokenRepository {
    private static final String FIELD = "token";

    @Override
    public @Nullable CsrfToken loadToken(HttpServletRequest request) {
        return BrowserCookies.sessionSecret(request)
                .map(secret -> Sha512DigestUtils.shaHex("csrf:" + secret))
                .<CsrfToken>map(token -> new DefaultCsrfToken("X-XSRF-TOKEN", FIELD, token))
                .orElseGet(() -> cookieRepository(request).loadToken(request));
    }

    @Override
    public CsrfToken generateToken(HttpServletRequest request) {
        return cookieRepository(request).generateToken(request);
    }

    @Override
    public void saveToken(@Nullable CsrfToken token, HttpServletRequest request, HttpServletResponse response) {
        cookieRepository(request).saveToken(token, request, response);
    }

    private static CsrfTokenRepository cookieRepository(HttpServletRequest request) {
        CookieCsrfTokenRepository repository = new CookieCsrfTokenRepository();
        repository.setCookieName("forewarn_csrf");
        repository.setParameterName(FIELD);
        repository.setCookieCustomizer(
                cookie -> BrowserCookies.restrict(cookie, request).maxAge(BrowserCookies.ONE_YEAR));
        return repository;
    }
}
